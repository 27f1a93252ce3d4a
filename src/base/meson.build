core_sources += files('map.c', 'memory.c', 'status.c')
