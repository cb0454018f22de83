// Records the schema as released. Later changes are checked against it.
import { writeFile } from "node:fs/promises";

import { printSorted, snapshotPath, sourceSchema } from "./schema";

await writeFile(snapshotPath, printSorted(await sourceSchema()));
