trundle_unit_test(plots SOURCES plots.c LIBRARIES trundle_plot)
trundle_unit_test(random_drives SOURCES random_drives.c brute.c world.c LIBRARIES trundle_sweep)
trundle_unit_test(random_walls SOURCES random_walls.c brute.c world.c LIBRARIES trundle_sweep)
trundle_script_test(check_command test_check.py)
