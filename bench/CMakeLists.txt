add_executable(estimates EXCLUDE_FROM_ALL estimates.cpp)
target_link_libraries(estimates PRIVATE minflip)
