import { splitPath } from "./path.ts";

const TEST_FOLDER =
  /\/(?:tests?|specs?|e2e|cypress|fixtures|test[-_]?(?:data|support|utils?|helpers?|fixtures)|(?:unit|integration|e2e|ui|android)[-_]?tests?|[^/]+\.(?:\w*tests|test)|__(?:tests?|mocks|fixtures|snapshots)__)\//i;

const TEST_NAME =
  /[._-](?:tests?|spec|unittest)\.\w+$|\.(?:test-d|e2e|cy|stories|fixtures?)\.\w+$|^test_|^(?:tests?|conftest)\.\w+$/i;

// Letter case is all that tells `UserTest.java` from `Contest.java`.
const TEST_CLASS =
  /[a-zA-Z\d](?:Tests?|TestCase)\.(?:java|kt|scala|groovy|cs|fs|vb|php|swift|mm?|cpp|cc)$|[a-z\d]IT\.(?:java|kt)$|[a-z\d](?:Spec|Suite)\.(?:scala|groovy|hs)$/;
const TEST_TARGET = /[a-zA-Z\d]Tests\//;

/** Whether the project-relative path is a test, or a fixture or helper for tests, going by its name and folders. */
export function isTestFile(path: string): boolean {
  const { folders, name } = splitPath(path);
  return TEST_NAME.test(name) || TEST_FOLDER.test(folders) || TEST_CLASS.test(name) || TEST_TARGET.test(folders);
}
