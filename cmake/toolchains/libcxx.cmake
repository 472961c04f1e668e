# This machine, with Clang and libc++.
set(CMAKE_C_COMPILER clang-19)
set(CMAKE_CXX_COMPILER clang++-19)
set(CMAKE_CXX_FLAGS_INIT -stdlib=libc++)
set(CMAKE_DISABLE_FIND_PACKAGE_GTest ON) # the system's is built for the other standard library
