# Only this program links MPI, and it is built only where MPI is installed.
option(MINFLIP_MPI "Build minflip-mpi if MPI is found" ON)
if(NOT MINFLIP_MPI)
  return()
endif()
set(MPI_CXX_SKIP_MPICXX ON)
find_package(MPI QUIET COMPONENTS CXX)
if(NOT MPI_CXX_FOUND)
  message(STATUS "MPI was not found, so minflip-mpi is left out")
  return()
endif()

add_executable(minflip_mpi main.cpp communicator.cpp)
set_target_properties(minflip_mpi PROPERTIES OUTPUT_NAME minflip-mpi RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
# Debian's wrapper passes on its own build's flags, such as link-time optimisation: take its paths alone.
target_include_directories(minflip_mpi SYSTEM PRIVATE ${MPI_CXX_INCLUDE_DIRS})
target_compile_definitions(minflip_mpi PRIVATE ${MPI_CXX_COMPILE_DEFINITIONS})
target_link_libraries(minflip_mpi PRIVATE minflip_cli minflip_internal ${MPI_CXX_LIBRARIES})
install(TARGETS minflip_mpi COMPONENT mpi)
