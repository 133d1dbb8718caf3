export { withChat } from "./chat.ts";
export { onFailure, onNotification } from "./notices.ts";
export { onPermissionRequest } from "./permission.ts";
export { onStop } from "./stop.ts";
