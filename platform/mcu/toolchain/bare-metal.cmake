# What the toolchain files share. Each sets `triple` and `flags` first.
set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_C_COMPILER ${triple}-gcc)
set(CMAKE_CXX_COMPILER ${triple}-g++)
set(CMAKE_ASM_COMPILER ${triple}-gcc)
foreach(language C CXX ASM)
  set(CMAKE_${language}_FLAGS_INIT "${flags} -ffreestanding -ffunction-sections -fdata-sections")
endforeach()
set(CMAKE_EXE_LINKER_FLAGS_INIT -Wl,--gc-sections)
set(CMAKE_C_STANDARD_LIBRARIES_INIT -lgcc) # last, where -nostdlib leaves it

# A test program cannot link without start-up code.
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
