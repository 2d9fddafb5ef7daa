cmake_minimum_required(VERSION 3.20)
project(assay_seal LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(ASSAY_KIT "${CMAKE_CURRENT_SOURCE_DIR}/../kit/cpp" CACHE PATH "The C++ protocol helper")

find_package(SEAL 4.1 REQUIRED)
find_package(nlohmann_json 3 REQUIRED)
find_package(OpenSSL 3 REQUIRED COMPONENTS Crypto)
find_package(Threads REQUIRED)

# Each folder is one workload, which registers itself. Files named *_test.cpp are unit tests.
file(GLOB sources CONFIGURE_DEPENDS */*.cpp)
file(GLOB tests CONFIGURE_DEPENDS */*_test.cpp)
file(GLOB kit_tests CONFIGURE_DEPENDS "${ASSAY_KIT}/tests/*.cpp")
list(FILTER sources EXCLUDE REGEX "_test\\.cpp$")

# An object library, since a linker would drop the registrations from an archive.
add_library(workloads OBJECT ${sources})
target_include_directories(workloads PUBLIC . "${ASSAY_KIT}")
target_compile_options(workloads PUBLIC -Wall -Wextra -Werror)
target_precompile_headers(workloads PRIVATE <seal/seal.h> <nlohmann/json.hpp>)
target_link_libraries(workloads PUBLIC
    $<IF:$<TARGET_EXISTS:SEAL::seal>,SEAL::seal,SEAL::seal_shared>
    nlohmann_json::nlohmann_json OpenSSL::Crypto Threads::Threads)

add_executable(backend main.cpp)
target_link_libraries(backend PRIVATE workloads)

add_executable(encrypt-file encrypt/tool/encrypt_file.cpp)
target_link_libraries(encrypt-file PRIVATE workloads)

find_package(doctest QUIET)
if(doctest_FOUND)
    add_executable(unit_tests EXCLUDE_FROM_ALL ${tests} ${kit_tests})
    target_link_libraries(unit_tests PRIVATE workloads doctest::doctest)
endif()
