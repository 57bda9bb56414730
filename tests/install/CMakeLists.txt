cmake_minimum_required(VERSION 3.16)
project(outside C)

find_package(mote 1.0 REQUIRED COMPONENTS gl file)

get_target_property(library mote::mote IMPORTED_LOCATION)
if(NOT library MATCHES "libmote\\.so\\.${mote_SOVERSION}\\.[0-9]+\\.[0-9]+$")
  message(FATAL_ERROR "${library} does not start with the soname of version ${mote_SOVERSION}")
endif()

add_executable(shared outside.c)
target_link_libraries(shared mote::mote EGL GLESv2)

add_executable(static outside.c)
target_link_libraries(static mote::static EGL GLESv2)
