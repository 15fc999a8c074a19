trundle_unit_test(course SOURCES test_course.c LIBRARIES trundle_route)
