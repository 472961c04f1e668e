add_executable(fuzz_readers readers.cpp)
target_link_libraries(fuzz_readers PRIVATE minflip_judges minflip_internal)
target_link_options(fuzz_readers PRIVATE -fsanitize=fuzzer)
