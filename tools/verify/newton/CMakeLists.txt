add_library(trundle_newton STATIC waves.c profile.c surface.c disc.c)
target_link_libraries(trundle_newton PUBLIC trundle_textbook)
# Fused multiply-adds would make its errors depend on the processor.
target_compile_options(trundle_newton PRIVATE -ffp-contract=off)
