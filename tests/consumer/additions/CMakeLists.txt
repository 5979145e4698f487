# A user's project. package.sh builds it outside the checkout.
cmake_minimum_required(VERSION 3.25)
project(additions CXX)

find_package(actorfx 1.0 REQUIRED COMPONENTS gl assets io)
add_executable(surface surface.cpp)
target_link_libraries(surface PRIVATE actorfx::io actorfx::gl)
