add_subdirectory(textbook)
