core_sources += files('build_by_area.c', 'build_octree.c', 'cells.c', 'divide.c', 'graft.c', 'octree.c', 'search.c', 'tree.c')
