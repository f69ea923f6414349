/** What runs after every test. Files that share a process import a helper only once, so it cannot set a hook itself. */
export const cleanUps: (() => Promise<void>)[] = [];
