// Records the schema as the next release. Later changes are checked against it.
import { writeFile } from "node:fs/promises";
import { join } from "node:path";

import { printSorted, snapshotFolder, snapshotNames, sourceSchema } from "./schema";

const release = (await snapshotNames()).length + 1;
await writeFile(join(snapshotFolder, `released-${String(release)}.graphql`), printSorted(await sourceSchema()));
