pmudb_module(importers importers RECURSE USES model)
