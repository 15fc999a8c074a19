trundle_unit_test(view_render SOURCES render.c LIBRARIES trundle_model trundle_display)
set(view ${PROJECT_SOURCE_DIR}/tools/view)
trundle_unit_test(view_roaming LIBRARIES trundle_model trundle_options trundle_passage
  SOURCES roaming.c ${view}/camera.c ${view}/surface/ride.c ${view}/surface/tour.c)

trundle_unit_test(view_pace SOURCES pace.c ${view}/pace.c LIBRARIES trundle_model trundle_options)
target_link_options(test_view_pace PRIVATE LINKER:--wrap=render_can_smooth)

# The viewer again, with spy.c between it and the calls that a steady frame must not make.
set(watched malloc calloc realloc reallocarray qsort pthread_create
  g_malloc g_malloc0 g_malloc_n g_malloc0_n g_realloc_n g_memdup2 g_thread_new
  glGenBuffers glBufferData glGenTextures glTexImage2D glTexSubImage2D glGenFramebuffers
  glCreateShader glCompileShader glLinkProgram glBufferSubData glDrawArrays glDrawElements
  glVertexAttribPointer display_present)
list(TRANSFORM watched PREPEND "LINKER:--wrap=")
add_executable(watched-view spy.c)
target_link_libraries(watched-view PRIVATE trundle_viewer)
target_link_options(watched-view PRIVATE ${watched})

pkg_check_modules(PNG REQUIRED IMPORTED_TARGET libpng)
add_executable(unpack-png unpack_png.c)
target_link_libraries(unpack-png PRIVATE PkgConfig::PNG)

trundle_script_test(view_pictures pictures.py)
trundle_script_test(view_terrain terrain.py)
trundle_script_test(view_steady steady.py)
trundle_script_test(view_failures failures.py)
if(TRUNDLE_GLFW OR NOT DEFINED TRUNDLE_GLFW)
  add_executable(padded-view pad.c)
  target_link_libraries(padded-view PRIVATE trundle_viewer)
  target_link_options(padded-view PRIVATE LINKER:--wrap=glfwGetGamepadState)
  trundle_script_test(view_window window.py)
  trundle_script_test(view_mouse mouse.py)
  trundle_script_test(view_driving driving.py)
  trundle_script_test(view_wayland wayland.py LABELS full rig)
endif()
