# The judge of tools/bench. What it judges is built by methods/, a project of its own.
add_executable(bench-judge judge.c scenes.c terrain.c)
target_include_directories(bench-judge PRIVATE ${PROJECT_SOURCE_DIR}/tools)
target_link_libraries(bench-judge PRIVATE trundle_reference trundle::trundle m)
