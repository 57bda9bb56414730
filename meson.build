project('mote', 'c', version: '1.1.0', license: 'MIT', meson_version: '>=1.0.0',
  default_options: ['c_std=c11', 'warning_level=3', 'buildtype=release', 'b_ndebug=if-release'])

# The number in the soname. It rises whenever a public layout changes, an appended field included,
# because a program built against the old layout cannot use the new one.
soversion = 2

cc = meson.get_compiler('c')
on_windows = host_machine.system() == 'windows'
on_web = host_machine.system() == 'emscripten'

if cc.get_argument_syntax() == 'msvc'
  add_project_arguments('/utf-8', '-D_CRT_SECURE_NO_WARNINGS', language: ['c', 'cpp'])
else
  add_project_arguments(cc.get_supported_arguments('-Wshadow', '-Wconversion',
    '-Wstrict-prototypes', '-Wmissing-prototypes', '-Wvla'), language: 'c')
  if on_windows
    # MinGW's own isnan and isfinite set this off.
    add_project_arguments('-Wno-float-conversion', language: 'c')
  endif
endif

# Determinism: a fused multiply-add rounds differently from a multiply and an add.
if cc.get_id() == 'msvc'
  add_project_arguments('/FI' + meson.current_source_dir() / 'src/base/no_contraction.h',
    language: 'c')
elif cc.get_id() == 'clang-cl'
  # Without the prefix it takes these and ignores them.
  add_project_arguments('/clang:-ffp-contract=off', '/clang:-fno-math-errno', language: 'c')
else
  add_project_arguments('-ffp-contract=off', '-fno-math-errno', language: 'c')
  # GCC for x86 would clear and copy small structs with string instructions, which start slowly.
  add_project_arguments(cc.get_supported_arguments(
    '-mmemset-strategy=vector_loop:512:noalign,libcall:-1:noalign',
    '-mmemcpy-strategy=vector_loop:512:noalign,libcall:-1:noalign'), language: 'c')
endif

if on_web
  add_project_link_arguments('-sALLOW_MEMORY_GROWTH', language: ['c', 'cpp'])
  # A browser that lacks SIMD refuses any module that has it, so plain C is no use beside it.
  wasm_flags = {'simd128': ['-DMOTE_WIDE_SIMD128', '-msimd128'], 'scalar': []}
  wasm_instruction_sets = {}
  for_size = get_option('optimization') == 's'
  # For size Emscripten would inline nothing, which halves the speed and saves no bytes.
  add_project_arguments(for_size ? '-finline-functions' : [], language: 'c')
  foreach name : get_option('wasm_kernels')
    # The kernels take most of the time, so they are built for speed even in a build for size.
    wasm_instruction_sets += {name: [wasm_flags[name], for_size ? '-O2' : []]}
    add_project_arguments('-DMOTE_WASM_' + name.to_upper(), language: 'c')
  endforeach
  assert(wasm_instruction_sets != {}, 'wasm_kernels needs simd128, scalar or both')
endif

public_include = include_directories('include')
private_include = include_directories('include', 'src')

# The library's dependencies. System packages come first, then the wraps in subprojects/. The code of
# cglm and stb is compiled from their headers, so only their include paths are taken.
math_dep = cc.find_library('m', required: false)
# Threads on the web need a specially served page, so they are the game's choice: -Dc_args=-pthread.
threads_dep = on_web ? declare_dependency() : dependency('threads')
headers_only = {'compile_args': true, 'includes': true}
cglm_dep = dependency('cglm', default_options: ['install=false', 'werror=false'])
cglm_dep = cglm_dep.partial_dependency(kwargs: headers_only).as_system()
stb_dep = dependency('stb').partial_dependency(kwargs: headers_only).as_system()

with_gl = get_option('gl').allowed()
if with_gl
  glad_program = find_program('glad', required: false)
  # glad 1 has the same name and no --merge.
  if not (glad_program.found() and
      run_command(glad_program, '--help', check: false).stdout().contains('--merge'))
    glad = subproject('glad', required: get_option('gl'))
    with_gl = glad.found()
    if with_gl
      glad_program = glad.get_variable('glad_command')
    else
      warning('There will be no renderer: it needs glad 2, or Python\'s Jinja2 to run the copy of',
        'glad that Meson fetches. -Dgl=disabled leaves it out without this warning.')
    endif
  endif
endif

jansson_dep = dependency('jansson', version: '>=2.11', required: get_option('file'),
  allow_fallback: true, include_type: 'system')
expat_dep = dependency('expat', version: '>=2.2', required: get_option('file'),
  allow_fallback: true, include_type: 'system')
zlib_dep = dependency('zlib', version: '>=1.2.8', required: get_option('file'),
  allow_fallback: true, include_type: 'system')
# Part of the C library on Linux, and a library of its own on macOS. Windows has its own converter.
iconv_dep = on_windows ? declare_dependency() : dependency('iconv', required: get_option('file'))
with_file = jansson_dep.found() and expat_dep.found() and zlib_dep.found() and iconv_dep.found()

# The programs' dependencies. A project that embeds mote gets the library alone unless it asks for more.
tool_option = get_option('tool').disable_auto_if(meson.is_subproject()).require(
  with_gl and with_file, error_message: 'the tool needs the gl and file options')
samples_option = get_option('samples').disable_auto_if(meson.is_subproject()).require(
  with_gl and with_file, error_message: 'the samples need the gl and file options')
tests_option = get_option('tests').disable_auto_if(meson.is_subproject())

criterion_dep = dependency('criterion', required: tests_option, include_type: 'system')
with_tests = criterion_dep.found()

glfw_dep = dependency('', required: false)
egl_dep = glfw_dep
sdl2_dep = glfw_dep
if with_gl and not on_web and (tool_option.allowed() or samples_option.allowed() or with_tests)
  glfw_dep = dependency('glfw3', version: '>=3.3', allow_fallback: true, include_type: 'system',
    required: tool_option.enabled() or samples_option.enabled())
  egl_dep = dependency('egl', required: false, include_type: 'system')
  sdl2_dep = dependency('sdl2', required: false, include_type: 'system')
endif
with_site = on_web and samples_option.allowed()
with_host = glfw_dep.found() or with_site
with_tool = glfw_dep.found() and tool_option.allowed()
with_samples = glfw_dep.found() and samples_option.allowed()

# The editor needs Dear ImGui, and so a C++ compiler. It is downloaded only if -Deditor=enabled.
editor_option = get_option('editor').require(with_tool or with_site,
  error_message: 'the editor needs the tool')
imgui_dep = dependency('', required: false)
if editor_option.allowed() and add_languages('cpp', required: editor_option, native: false)
  imgui_dep = dependency('imgui', version: '>=1.86', required: editor_option, include_type: 'system')
endif
with_editor = imgui_dep.found()
editor_dep = declare_dependency()

# Each folder of the library adds to these.
library_sources = []
library_objects = [] # static libraries built with flags of their own
library_dependencies = [math_dep, threads_dep, cglm_dep, stb_dep]

subdir('src/base')
subdir('src/image')
subdir('src/effect')
subdir('src/sim')
subdir('src/draw')
if with_gl
  subdir('src/gl')
endif
if with_file
  library_dependencies += [jansson_dep, expat_dep, zlib_dep, iconv_dep]
  subdir('src/file')
endif

# What a web program must be linked with.
web_link_args = []
if on_web
  if cc.version().version_compare('>=3.1.27') # which cut the stack to 64 KiB
    web_link_args += '-sSTACK_SIZE=1MB'
  endif
  if with_gl
    web_link_args += '-sMAX_WEBGL_VERSION=2'
  endif
  if with_gl and cc.version().version_compare('>=3.1.50')
    web_link_args += '-sGL_ENABLE_GET_PROC_ADDRESS'
  endif
endif

# A project that embeds mote links the static library, and installs none of it.
standalone = not meson.is_subproject()
library_settings = {'include_directories': private_include, 'dependencies': library_dependencies,
  'gnu_symbol_visibility': 'hidden', 'install': standalone}
mote_static = static_library('mote', library_sources, link_whole: library_objects, pic: not on_web,
  kwargs: library_settings)
if standalone and not on_web
  # The file's name starts with the soname, as in libmote.so.SOVERSION.MINOR.PATCH, so that
  # libraries with different sonames can be installed side by side.
  release = meson.project_version().split('.')
  library_version = '@0@.@1@.@2@'.format(soversion, release[1], release[2])
  # Only Windows compiles twice, since there the objects of a DLL must be marked for export.
  mote_shared = shared_library('mote', on_windows ? library_sources : [],
    link_whole: on_windows ? library_objects : mote_static, c_args: '-DMOTE_BUILDING_SHARED',
    version: library_version, soversion: soversion, kwargs: library_settings)
endif
if standalone
  subdir('packaging')
endif
mote_dep = declare_dependency(link_with: mote_static, include_directories: public_include,
  link_args: web_link_args, dependencies: [math_dep, threads_dep])
meson.override_dependency('mote', mote_dep)

if with_file and with_tests
  subdir('src/describe')
endif
if with_host
  subdir('src/host')
endif
if with_editor
  subdir('src/editor')
endif
if with_tool or with_site
  subdir('src/cli')
endif
if with_samples
  subdir('samples')
endif
if on_web or (with_tool and with_tests)
  subdir('web')
endif
# The tests compare each instruction set with plain C.
if tests_option.allowed() and (not on_web or 'scalar' in wasm_instruction_sets)
  subdir('tests')
endif

summary({'renderer': with_gl, 'file loader': with_file, 'tool': with_tool,
  'editor': with_editor, 'samples': with_samples or with_site, 'tests': with_tests}, bool_yn: true)
