cmake_minimum_required(VERSION 3.16)
project(coins C)

find_package(Keyloom 0.1 REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(SDL3 REQUIRED IMPORTED_TARGET sdl3)

add_executable(coins coins.c sdl_input.c)
set_target_properties(coins PROPERTIES C_STANDARD 99)
target_link_libraries(coins PRIVATE Keyloom::keyloom PkgConfig::SDL3)
