# SEAL's makers advise Clang; docs/libraries.md has the times. A system's own tools may lack it.
if(NOT DEFINED ENV{CXX})
    find_program(CMAKE_CXX_COMPILER NAMES clang++ c++)
endif()
