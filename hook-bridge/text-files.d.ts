declare module "*.md" {
  const text: string;
  export default text;
}

declare module "*.base" {
  const text: string;
  export default text;
}
