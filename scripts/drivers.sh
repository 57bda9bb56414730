# shellcheck shell=bash
# The stages of ./dev test that try the renderer on other implementations than llvmpipe.
# shellcheck disable=SC2154 # common.sh and test.sh set the variables

# Fails unless `mote doctor` passes and names this renderer, since Mesa falls back in silence.
draws_on() {
    local report
    report=$("$builds/gcc/src/cli/mote" doctor 2>&1) && grep -q "renderer  *$1" <<<"$report" && return
    echo "$report"
    return 1
}

# gl_tests_on DRIVER
gl_tests_on() {
    local -x LIBGL_ALWAYS_SOFTWARE=1 GALLIUM_DRIVER=$1
    check "builds the GL tests" build_gcc src/cli/mote tests/gl/test-gl &&
        check "mote doctor on $1" draws_on "$1" &&
        run_tests "the GL tests on $1" gcc gl
}

stage_softpipe() {
    gl_tests_on softpipe
}

# The validation layer stops a test with SIGTRAP at its first error.
stage_zink() {
    local -x XDG_RUNTIME_DIR=$builds/zink VK_INSTANCE_LAYERS=VK_LAYER_KHRONOS_validation
    local -x VK_LAYER_SETTINGS_PATH=$XDG_RUNTIME_DIR/vk_layer_settings.txt
    local -x VK_ICD_FILENAMES
    VK_ICD_FILENAMES=/usr/share/vulkan/icd.d/lvp_icd.$(uname -m).json
    mkdir -p "$XDG_RUNTIME_DIR"
    printf 'khronos_validation.%s\n' 'report_flags = error' \
        'debug_action = VK_DBG_LAYER_ACTION_LOG_MSG,VK_DBG_LAYER_ACTION_BREAK' \
        >"$VK_LAYER_SETTINGS_PATH"
    gl_tests_on zink
}

validate_variants() {
    local folder=$builds/variants
    rm -rf "$folder" && mkdir -p "$folder" && "$builds/gcc/tests/gl/write-variants" "$folder" &&
        find "$folder" -type f | quietly xargs -P "$jobs" -n 100 glslangValidator
}

stage_glslang() {
    check "builds the shader writer" build_gcc tests/gl/write-variants &&
        check "glslang accepts the generated shaders" validate_variants
}
