cmake_minimum_required(VERSION 3.20)
project(backend CXX)
find_package(nlohmann_json REQUIRED)

add_executable(backend main.cpp operation.cpp)
target_compile_features(backend PRIVATE cxx_std_17)
target_compile_options(backend PRIVATE -Wall -Wextra -Werror)
target_include_directories(backend PRIVATE "${ASSAY_KIT}")
target_link_libraries(backend PRIVATE nlohmann_json::nlohmann_json)
