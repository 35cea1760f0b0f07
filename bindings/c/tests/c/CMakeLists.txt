cmake_minimum_required(VERSION 3.16)
project(header CXX)

find_package(Keyloom 0.1 REQUIRED)
add_executable(header header.cpp)
set_target_properties(header PROPERTIES CXX_STANDARD 11 CXX_EXTENSIONS OFF)
target_link_libraries(header PRIVATE Keyloom::static)
