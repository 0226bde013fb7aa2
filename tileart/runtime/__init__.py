"""What any program needs. Nothing here knows of tiles, and every other package may import it.

| Topic | Files |
|---|---|
| Talking to the user | `errors` stop a job; `feedback` has notes, warnings, progress and time limits |
| Settings | `options` has the models; `conditions` say when a setting applies; `source` knows its file and line |
| Choosing by name | `menus` pick an entry of a `registry`, or one of another package's `plugins` |
| Reading | `files` for bytes and text; `tables` for spreadsheets; `pupils` for the names in them |
| Writing | `files` writes all or nothing, `output_folder` loses no file; `locks` and `signals` guard both |
| Speed and chance | `kernels` are hot loops, with some extra `instructions`; `randomness` repeats for a seed |
"""
