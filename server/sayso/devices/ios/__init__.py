"""iOS simulators, through idb and simctl."""
