core_sources += files('build_by_area.c', 'build_octree.c', 'divide.c', 'graft.c', 'octree.c', 'search.c', 'tree.c')
