trundle_unit_test(course SOURCES test_course.c LIBRARIES trundle_route)
trundle_unit_test(path_file SOURCES test_path_file.c LIBRARIES trundle_formats)
