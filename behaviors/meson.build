core_sources += files('drag_guide.c', 'drag_placement.c', 'draggable.c', 'hover.c')
