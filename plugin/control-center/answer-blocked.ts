export { answerBlocked } from "../ui/blocked-task";
