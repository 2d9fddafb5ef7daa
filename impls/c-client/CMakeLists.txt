cmake_minimum_required(VERSION 3.20)
project(bd_client LANGUAGES C)

set(CMAKE_C_STANDARD 11)
set(ASSAY_KIT "" CACHE PATH "The C++ protocol helper; without it the backend is left out")
add_compile_options(-Wall -Wextra)
# Only the backend's compiler is pinned, and another's warnings must not stop a user's build.
if(ASSAY_KIT)
    add_compile_options(-Werror)
endif()

set(sources src/client.c src/context.c src/wire.c src/portable.c)
set(portable_sources ${sources})
set(transforms backend/transform_portable.c)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    set(x86 ON)
    add_compile_definitions(BD_X86_PATHS)
    list(APPEND sources src/x86/avx2.c src/x86/avx512.c)
    list(APPEND transforms backend/transform_avx2.c backend/transform_avx512.c)
    set_source_files_properties(src/x86/avx2.c backend/transform_avx2.c
        PROPERTIES COMPILE_OPTIONS -mavx2)
    set_source_files_properties(src/x86/avx512.c backend/transform_avx512.c
        PROPERTIES COMPILE_OPTIONS -mavx512f)
endif()

add_library(bd_client STATIC ${sources})
target_include_directories(bd_client PUBLIC include)
target_compile_options(bd_client PRIVATE -O3 -ffreestanding -fno-stack-protector)

add_executable(bd-client command/main.c command/options.c command/files.c)
target_link_libraries(bd-client PRIVATE bd_client)

if(ASSAY_KIT)
    enable_language(CXX)
    set(CMAKE_CXX_STANDARD 20)
    set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
    find_package(nlohmann_json 3 REQUIRED)
    add_executable(backend backend/main.cpp ${transforms})
    target_include_directories(backend PRIVATE "${ASSAY_KIT}")
    target_compile_options(backend PRIVATE $<$<COMPILE_LANGUAGE:C>:-O3>)
    target_compile_definitions(backend PRIVATE BD_COMMAND="$<TARGET_FILE:bd-client>")
    target_link_libraries(backend PRIVATE bd_client nlohmann_json::nlohmann_json)
endif()

include(tests/tests.cmake)
