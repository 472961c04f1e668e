# A project of its own that uses minflip: an installed copy, or the checkout that -DMINFLIP_SOURCE=FOLDER names.
cmake_minimum_required(VERSION 3.24)
project(minflip_example LANGUAGES C CXX)

if(MINFLIP_SOURCE)
  add_subdirectory(${MINFLIP_SOURCE} minflip)
else()
  find_package(minflip 0.1 REQUIRED)
endif()

add_executable(hint hint.cpp)
target_link_libraries(hint PRIVATE minflip::minflip)

add_executable(hint_c hint.c)
target_link_libraries(hint_c PRIVATE minflip::c)
