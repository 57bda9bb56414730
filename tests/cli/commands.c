// The command line, and the commands that draw nothing.
#include "cli/tool.h"

#include "base/memory.h"

#include <unistd.h>

TestSuite(commands, .init = scratch_enter, .fini = scratch_leave);

#define HEADER "x,y,z,rotation,width,height,r,g,b,a,frame,age\n"

// One particle thrown along +y of the file, with an embedded 1 by 1 PNG.
static const char pex[] =
    "<particleEmitterConfig><maxParticles value='20'/><particleLifeSpan value='2'/>"
    "<speed value='100'/><angle value='90'/><angleVariance value='10'/>"
    "<startParticleSize value='10'/><startColor red='1' green='1' blue='1' alpha='1'/>"
    "<blendFuncSource value='770'/><blendFuncDestination value='1'/>"
    "<texture name='gone.png' "
    "data='iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8Dw"
    "HwAFBQIAX8jx0gAAAABJRU5ErkJggg=='/></particleEmitterConfig>";

static void read_first_row(const char *csv, double row[12]) {
    cr_assert(strncmp(csv, HEADER, strlen(HEADER)) == 0, "%s", csv);
    char *at = (char *)csv + strlen(HEADER);
    for (int i = 0; i < 12; i++) {
        row[i] = strtod(at, &at);
        cr_assert(*at++ == (i < 11 ? ',' : '\n'), "%s", csv);
    }
}

Test(commands, help_and_version) {
    EXPECT_TEXT(RUN_OK("--help").out, "convert");
    EXPECT_TEXT(RUN_OK("render", "--help").out, "--sheet COLUMNS");
    char version[32];
    snprintf(version, sizeof version, "mote %s\n", mote_version());
    cr_expect_str_eq(RUN_OK("--version").out, version);
}

Test(commands, a_wrong_call_exits_with_2_and_says_why) {
    static const char *const calls[][8] = {
        {"usage"},
        {"did you mean \"render\"", "rendr"},
        {"name an effect file", "check"},
        {"not several", "dump", "a", "b", "--at", "1"},
        {"--at SECONDS", "dump", "a"},
        {"needs SECONDS", "dump", "a", "--at"},
        {"not \"1,5\"", "dump", "a", "--at", "1,5"},
        {"not \"nan\"", "dump", "a", "--at=nan"},
        {"not \"-1\"", "dump", "a", "--at", "1", "--seed", "-1"},
        {"unknown option '--loop'\n", "dump", "a", "--loop"},
        {"unknown option '--rate'\n", "dump", "a", "--rate", "1"},
        {"no command \"new\"\n", "new"},
        {"did you mean --seed", "dump", "a", "--sed", "1"},
        {"not an option of this command", "check", "a", "--at", "1"},
        {"takes no value", "check", "a", "--flip-y=0"},
        {"-o OUT.png", "render", "a.json", "-o", "a.json"},
        {"such as 640x480", "render", "a", "-o", "a.png", "--size", "0x10"},
        {"--sheet needs --frames", "render", "a", "-o", "a.png", "--sheet", "4"},
        {"a side may be 16384", "render", "a", "-o", "a.png", "--frames=99", "--sheet=1"},
        {"a pitch from -90 to 90", "render", "a", "--angle", "0,91"},
        {"from -8 to 8", "view", "a", "--exposure", "nan"},
        {"only PNG", "render", "a", "-o", "a.jpg"},
        {"did you mean --at", "render", "a", "--time", "1"},
        {"-o OUT.mote.json", "convert", "a"},
    };
    for (int i = 0; i < MOTE_COUNT_OF(calls); i++) {
        const char *const *call = calls[i];
        outcome run = RUN(call[1], call[2], call[3], call[4], call[5], call[6], call[7]);
        cr_expect(run.status == 2 && !run.out[0], "%s: exit %d", call[0], run.status);
        EXPECT_TEXT(run.err, call[0]);
    }
}

Test(commands, check_goes_through_every_file) {
    put_layer("good.json", "");
    put_layer("bad.json", "\n'lifetim': 1");
    cr_expect_str_eq(RUN_OK("check", "good.json").out, "good.json: ok\n");
    outcome run = RUN("check", "bad.json", "absent.json", "good.json");
    EXPECT_EQUAL(run.status, 1);
    cr_expect_str_eq(run.out, "bad.json: failed\nabsent.json: failed\ngood.json: ok\n");
    EXPECT_TEXT(run.err, "bad.json:2: layers[0].lifetim: unknown key");
}

Test(commands, check_fails_on_a_warning_only_if_strict) {
    put_layer("e.json", "'look': {'material': {'image': 'a.png'}}");
    EXPECT_TEXT(RUN_OK("check", "e.json").err, "warning: e.json: cannot find the image");
    EXPECT_EQUAL(RUN("check", "--strict", "e.json").status, 1);
}

Test(commands, check_warns_of_what_can_never_show) {
    put_layer("e.json", "'trail': {'length': 1}");
    outcome run = RUN_OK("check", "e.json");
    EXPECT_TEXT(run.err, "no layer ever emits");
    EXPECT_TEXT(run.err, "layers[0].trail: has no \"kind\"");
    put_layer("e.json", "'emission': {'rate': 1}, 'trail': {'kind': 'none', 'length': 1}");
    RUN_OK("check", "--strict", "e.json");
}

Test(commands, a_uniform_that_misses_its_shader_is_warned_of_once) {
    put_text("a.frag", "uniform float thickness, idle; uniform vec4 tint; // thicknes\n"
                       "vec4 mote_fragment(mote_particle p) { return tint * thickness; }");
    put_layer("e.json", "'emission': {'rate': 9}, 'look': {'material': {'fragment': 'a.frag',"
                        "'uniforms': {'thicknes': 1, 'idle': 1, 'tint': 1}}}");
    outcome run = RUN("check", "--strict", "e.json");
    EXPECT_EQUAL(run.status, 1);
    EXPECT_TEXT(run.err, "\"tint\" as a float, but its shader declares a vec4");
    cr_expect(!strstr(run.err, "idle"));
    run = RUN_OK("render", "e.json", "-o", "a.png", "--size=16x16", "--frames=3");
    const char *first = strstr(run.err, "\"thicknes\"");
    cr_expect(first && !strstr(first + 1, "\"thicknes\""), "%s", run.err);
}

Test(commands, a_whole_shader_is_told_how_to_become_a_hook) {
    put_layer("e.json", "");
    put_text("a.frag", "\n#version 330\nvoid main() {}");
    EXPECT_TEXT(RUN("check", "e.json", "--shader", "a.frag").err, "a.frag:2: error: remove the");
    put_text("a.frag", "void main() {}");
    EXPECT_TEXT(RUN("check", "e.json", "--shader", "a.frag").err, "define vec4 mote_fragment");
}

Test(commands, a_missing_output_folder_is_named) {
    put_layer("e.json", "");
    EXPECT_TEXT(RUN("render", "e.json", "-o", "no/a.png").err, "folder no/ does not exist");
    EXPECT_TEXT(RUN("convert", "e.json", "-o", "no/a.json").err, "folder no/ does not exist");
}

Test(commands, check_compiles_shaders) {
    put_layer("e.json", "'look': {'material': {'fragment': 'a.frag'}}");
    put_text("a.frag", "vec4 mote_fragment(mote_particle p) {\n    return nothing;\n}\n");
    outcome run = RUN("check", "e.json");
    EXPECT_EQUAL(run.status, 1);
    EXPECT_TEXT(run.err, "a.frag:2:");
}

Test(commands, dump_gives_each_column_at_the_exact_time) {
    put_layer("e.json", "'lifetime': 2, 'emission': {'bursts': [{}]}, 'launch': {'direction': "
                        "[1, 0], 'speed': 10}, 'motion': {'gravity': [0, -8]}, 'look': {'sizing': "
                        "'both', 'size': 3, 'height': 5, 'rotation': 90, 'gradient': '#ff330099'}");
    const double t = 1.01; // not a whole number of steps
    const double expected[] = {10 * t, -4 * t * t, 0, PI / 2, 3, 5, 1, 0.2, 0, 0.6, 0, t};
    const char *const rates[] = {"60", "7"};
    for (int i = 0; i < MOTE_COUNT_OF(rates); i++) {
        double row[12];
        read_first_row(RUN_OK("dump", "e.json", "--at", "1.01", "--hz", rates[i]).out, row);
        for (int column = 0; column < 12; column++) {
            describe_case("column", column);
            EXPECT_NEAR(row[column], expected[column], 3e-3);
        }
    }
    cr_expect_str_eq(RUN_OK("dump", "e.json", "--at", "3").out, HEADER);
}

Test(commands, dump_follows_its_seed_and_keeps_warnings_out_of_the_table) {
    put_layer("e.json", "'emission': {'rate': 9}, 'launch': {'speed': [1, 9]}, 'look': "
                        "{'material': {'image': 'absent.png'}}");
    outcome first = RUN_OK("dump", "e.json", "--at", "1", "--seed", "1");
    cr_expect_str_eq(RUN_OK("dump", "e.json", "--at", "1", "--seed", "1").out, first.out);
    cr_expect_str_neq(RUN_OK("dump", "e.json", "--at", "1", "--seed", "2").out, first.out);
    cr_expect(strstr(first.err, "absent.png") && !strstr(first.out, "absent.png"));
}

Test(commands, dump_fails_when_its_output_is_lost) {
    if (access("/dev/full", W_OK) != 0) {
        cr_skip_test("this system has no /dev/full");
    }
    put_layer("e.json", "");
    const char *const call[] = {tool_path(), "dump", "e.json", "--at", "1", NULL};
    EXPECT_EQUAL(finish_program(start_program(call, "/dev/full", "stderr")), 1);
}

Test(commands, flip_y_turns_a_pex_over) {
    put_text("a.pex", pex);
    double row[12];
    read_first_row(RUN_OK("dump", "a.pex", "--at", "1").out, row);
    EXPECT_NEAR(row[1], -100, 4);
    read_first_row(RUN_OK("dump", "a.pex", "--at", "1", "--flip-y").out, row);
    EXPECT_NEAR(row[1], 100, 4);
}

Test(commands, convert_puts_an_embedded_image_beside_a_file_that_plays_the_same) {
    put_text("a.pex", pex);
    put_text("out/other", "");
    RUN_OK("convert", "a.pex", "-o", "out/b.mote.json");
    EXPECT_TEXT(text_of("out/b.mote.json"), "\"b.png\"");
    RUN_OK("check", "--strict", "out/b.mote.json");
    cr_expect_str_eq(RUN_OK("dump", "out/b.mote.json", "--at", "1").out,
                     RUN_OK("dump", "a.pex", "--at", "1").out);
    RUN_OK("render", "a.pex", "-o", "a.png", "--size", "64x64");
    RUN_OK("render", "out/b.mote.json", "-o", "b.png", "--size", "64x64");
    mote_image original = picture_of("a.png");
    mote_image converted = picture_of("b.png");
    cr_expect(share_drawn(&original) > 0);
    cr_expect(memcmp(original.pixels, converted.pixels, (size_t)64 * 64 * 4) == 0);
    mote_image_release(&original, NULL);
    mote_image_release(&converted, NULL);
}

Test(commands, convert_takes_in_a_supplied_texture) {
    put_text("pixi.json", "{\"lifetime\": {\"min\": 1, \"max\": 1}}");
    put_png("art.png", 6, 2, 0xFFFFFFFF);
    RUN_OK("convert", "pixi.json", "--texture", "art.png", "-o", "e.mote.json");
    EXPECT_TEXT(text_of("e.mote.json"), "\"art.png\"");
}

Test(commands, convert_loses_nothing) {
    put_layer("bad.json", "'lifetim': 1");
    put_text("out.json", "kept");
    EXPECT_EQUAL(RUN("convert", "bad.json", "-o", "out.json").status, 1);
    cr_expect_str_eq(text_of("out.json"), "kept");
    put_layer("e.json", "/* a note */");
    EXPECT_EQUAL(RUN("convert", "e.json", "-o", "./e.json").status, 2);
    EXPECT_TEXT(text_of("e.json"), "a note");
}

Test(commands, view_says_why_it_cannot_start) {
    put_text("empty/readme.txt", "");
    put_layer("e.json", "");
    EXPECT_TEXT(RUN("view", "absent.json").err, "no such file");
    EXPECT_TEXT(RUN("view", "empty").err, "no effect files");
#ifdef __linux__
    EXPECT_EQUAL(RUN("view", "e.json").status, 1);
#endif
}

static void put_steered_effect(void) {
    put_text("e.json",
             "{\"parameters\": [{\"kind\": \"number\", \"name\": \"power\"}], \"layers\": [{"
             "\"lifetime\": 9, \"emission\": {\"rate\": 1}, \"launch\": {\"speed\": 1}, "
             "\"bindings\": [{\"setting\": \"launch.speed\", \"parameter\": \"power\"}]}]}");
}

Test(commands, dump_can_set_a_parameter_and_stop_the_emitter) {
    put_steered_effect();
    const char *out =
        RUN_OK("dump", "e.json", "--at", "4", "--set", "power=3", "--stop", "0.5").out;
    const char *row = strchr(out, '\n') + 1;
    EXPECT_NEAR(strtod(strchr(row, ',') + 1, NULL), 12, 1e-2);
    cr_expect_str_eq(strchr(row, '\n'), "\n");
    EXPECT_TEXT(RUN("dump", "e.json", "--at", "1", "--set", "pow=3").err, "\"pow\"");
    EXPECT_TEXT(RUN("dump", "e.json", "--at", "1", "--set", "power=red").err, "needs a number");
}
