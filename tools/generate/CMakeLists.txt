add_executable(generate-tables tables.c)
target_include_directories(generate-tables PRIVATE ${PROJECT_SOURCE_DIR}/core/src/fixed)
target_link_libraries(generate-tables PRIVATE m)
