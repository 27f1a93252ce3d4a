core_sources += files('instruction_set.c', 'map.c', 'memory.c', 'shortlist.c', 'status.c')
