add_executable(estimates EXCLUDE_FROM_ALL estimates.cpp)
target_link_libraries(estimates PRIVATE minflip)

add_executable(pictures EXCLUDE_FROM_ALL pictures.cpp ../tests/vision/canvas.cpp ../tests/vision/screenshot.cpp)
target_include_directories(pictures PRIVATE ../tests)
target_link_libraries(pictures PRIVATE minflip minflip_internal minflip_stb)
