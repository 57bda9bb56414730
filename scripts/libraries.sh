# shellcheck shell=bash
# Cross builds, and the libraries that they need. Debian packages none of those for Windows or the
# web, so they are built from Debian's sources, which needs no site but apt's.
: "${root:?}" "${builds:?}" "${jobs:?}"

sources=$builds/sources

# Unpacks each as $sources/subprojects/NAME, with the build file of its wrap.
fetch_sources() {
    [[ -f $sources/meson.build && -d $sources/subprojects/imgui ]] && return
    say "Fetching the sources of Jansson, Expat, zlib, GLFW and Dear ImGui with apt"
    local release name apt=$sources/apt
    # shellcheck source=/dev/null
    release=$(source /etc/os-release && echo "$VERSION_CODENAME")
    rm -rf "$sources" && mkdir -p "$apt"/{lists/partial,parts} "$sources/subprojects"
    # A list of our own, so that the machine's is left as it is and no root is needed.
    # shellcheck disable=SC2016 # apt fills these in
    apt-get indextargets --no-release-info --format 'deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)' \
        'Created-By: Packages' "Release: $release" | sort -u >"$apt/sources.list"
    local apt_get=(apt-get -qq -o "Dir::Etc::SourceList=$apt/sources.list"
        -o "Dir::Etc::SourceParts=$apt/parts" -o "Dir::State::Lists=$apt/lists" -o "Dir::Cache=$apt")
    quietly "${apt_get[@]}" update || true # as in need()
    (cd "$apt" && quietly "${apt_get[@]}" source jansson expat zlib glfw3 imgui) || return
    mv "$apt"/glfw3-*/ "$sources/glfw" && mv "$apt"/expat-*/expat "$sources/subprojects/expat" || return
    for name in jansson zlib imgui; do
        mv "$apt/$name"-*/ "$sources/subprojects/$name" || return
    done
    for name in jansson expat zlib imgui; do
        ln -s "$root/subprojects/packagefiles/$name/meson.build" "$sources/subprojects/$name/"
    done
    rm -rf "$apt"
    printf '%s\n' "project('libraries')" "subproject('"{jansson,expat,zlib,imgui}"')" >"$sources/meson.build"
}

# describe SYSTEM NAME [ARCHIVE LINK_FLAG...]: a pkg-config file for SYSTEM. The headers are this
# machine's, which are portable; they are linked into a folder that has nothing else.
describe() {
    local folder=$builds/libraries-$1 headers
    headers=$(pkg-config --variable=includedir "$2") || return
    headers=${headers%/"$2"}
    case $2 in
    glfw3) ln -sf "$headers/GLFW" "$folder/include/" ;;
    imgui) ln -sf "$headers"/imgui/* "$folder/include/" ;;
    zlib) ln -sf "$headers"/z{lib,conf}.h "$folder/include/" ;;
    *) ln -sf "$headers/$2"* "$folder/include/" ;;
    esac
    printf 'Name: %s\nDescription: borrowed\nVersion: %s\nCflags: -DXML_STATIC -I%q -I%q\nLibs: %s\n' \
        "$2" "$(pkg-config --modversion "$2")" "$folder/include" "$folder/include/stb" \
        "${3:+$(printf '%q ' "$folder/$3" "${@:4}")}" >"$folder/$2.pc"
}

# build_wrapped_libraries SYSTEM: by the build files of their wraps.
build_wrapped_libraries() {
    local folder=$builds/libraries-$1
    fetch_sources || return
    if [[ ! -f $folder/wrapped/build.ninja ]]; then
        quietly meson setup "$folder/wrapped" "$sources" --cross-file "$root/scripts/cross/$1.ini" \
            -Doptimization=s -Ddebug=false -Db_ndebug=true || return
    fi
    quietly ninja -C "$folder/wrapped" -j "$jobs" &&
        describe "$1" jansson wrapped/subprojects/jansson/libjansson.a &&
        describe "$1" expat wrapped/subprojects/expat/libexpat.a &&
        describe "$1" zlib wrapped/subprojects/zlib/libz.a &&
        describe "$1" imgui wrapped/subprojects/imgui/libimgui.a
}

# By its own build files, since those of its wrap are for a later version.
build_windows_glfw() {
    local folder=$builds/libraries-mingw/glfw
    quietly cmake -G Ninja -S "$sources/glfw" -B "$folder" -DCMAKE_BUILD_TYPE=MinSizeRel \
        --toolchain "$sources/glfw/CMake/x86_64-w64-mingw32.cmake" -DGLFW_BUILD_{DOCS,EXAMPLES,TESTS}=OFF &&
        quietly ninja -C "$folder" -j "$jobs" && describe mingw glfw3 glfw/src/libglfw3.a -lgdi32
}

# provide_libraries SYSTEM: ARM64 builds the simulator alone, which needs only headers.
provide_libraries() {
    describe "$1" cglm && describe "$1" stb || return
    [[ $1 == aarch64 ]] || build_wrapped_libraries "$1" || return
    [[ $1 != mingw ]] || build_windows_glfw
}

# cross_configure SYSTEM NAME OPTION...: sets up build-dev/NAME by scripts/cross/SYSTEM.ini. With no
# apt, or with WRAPS=1, Meson downloads the libraries through their wraps.
cross_configure() {
    local folder=$builds/libraries-$1 mode=nofallback
    mkdir -p "$folder/include"
    [[ -f $folder/found.ini ]] ||
        printf "[properties]\npkg_config_libdir = '%s'\n" "$folder" >"$folder/found.ini"
    if has_apt && [[ -z ${WRAPS:-} ]]; then
        provide_libraries "$1" || return
    else
        mode=forcefallback
    fi
    configure "$2" --cross-file "$root/scripts/cross/$1.ini" --cross-file "$folder/found.ini" \
        --wrap-mode "$mode" "${@:3}"
}
