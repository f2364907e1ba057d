/** The compiled bridge and the skills, which the build puts inside main.js. */
declare module "embedded:bridge" {
  const bridge: { release: string; build: string; files: Record<string, string> };
  export default bridge;
}
