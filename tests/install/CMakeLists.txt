cmake_minimum_required(VERSION 3.16)
project(outside C)

find_package(mote 1.0 REQUIRED COMPONENTS gl file)

add_executable(shared outside.c)
target_link_libraries(shared mote::mote EGL GLESv2)

add_executable(static outside.c)
target_link_libraries(static mote::static EGL GLESv2)
