trundle_unit_test(map_rating SOURCES test_rating.c LIBRARIES seeded_surface trundle_rating)
add_test(NAME map_rating_long COMMAND test_map_rating 600)
set_tests_properties(map_rating_long PROPERTIES LABELS "full;rig")

trundle_script_test(route_plan test_route.py)
