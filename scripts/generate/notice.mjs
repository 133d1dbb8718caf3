export const NOTICE = "<!-- Written by `npm run generate`. -->";
