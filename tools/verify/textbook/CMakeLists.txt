add_library(trundle_textbook STATIC float.c double.c)
target_include_directories(trundle_textbook PUBLIC ${PROJECT_SOURCE_DIR}/tools)
target_link_libraries(trundle_textbook PUBLIC trundle::trundle m)
# Fused multiply-adds would make its errors depend on the processor.
target_compile_options(trundle_textbook PRIVATE -ffp-contract=off)
