// Files as people save them, and files that are something else.
#include "file/import/imported.h"

#include "file/import/substring.h"

#include <stdio.h>
#include <string.h>

static const char *const fixtures[] = {"fountain.plist", "fountain.binary.plist",
                                       "ring.plist",     "ring.binary.plist",
                                       "flame.pex",      "embers.p",
                                       "shards.p",       "spray.flat.json",
                                       "petals.json",    "outline.json"};

TestSuite(files, .fini = imported_end);

// Of where the particles are and how they look.
static double fingerprint(void) {
    double sum = 0;
    cr_assert(play(0.5F) > 0);
    for (int i = 0; i < imported.scene->count; i++) {
        mote_particle p = imported.scene->particles[i];
        sum = sum * 0.99 + p.position.x + 3 * p.position.y + 5 * p.width + 7 * p.rotation +
              11 * p.color.r + 13 * p.color.a;
    }
    return sum;
}

static double fingerprint_of(const char *name) {
    size_t size = 0;
    const char *file = fixture(name, &size);
    bool loaded = try_bytes(file, size);
    cr_assert(loaded, "%s", imported.error.message);
    return fingerprint();
}

Test(files, a_binary_plist_plays_exactly_as_its_xml) {
    EXPECT_EQUAL(fingerprint_of("fountain.binary.plist"), fingerprint_of("fountain.plist"));
    EXPECT_EQUAL(fingerprint_of("ring.binary.plist"), fingerprint_of("ring.plist"));
    fingerprint_of("fountain.binary.plist"); // whose image's name is in UTF-16
    cr_expect_str_eq(imported.asked, "fx/\xC3\xA9tincelle.png;");
}

Test(files, another_spelling_plays_the_same) {
    static const struct {
        const char *name, *from, *to;
    } changes[] = {
        {"fountain.plist", "\n", "\r\n"},
        {"fountain.plist", "<?xml", "\xEF\xBB\xBF\n <?xml"},
        {"fountain.plist", "</plist>", "</plist>>\n<junk"},
        {"fountain.plist", "UTF-8", "UTF-16"},
        {"fountain.plist", "<real>10.5</real>", "<string> 10,5 </string>"},
        {"fountain.plist", "<real>120.0</real>", "<integer>+1.2E2</integer>"},
        {"fountain.plist", "<real>60.0</real>", "<real>60.009999999999998010480</real>"},
        {"fountain.plist", "<key>speed</key>", "<key>speed</key><real>1</real><key>SPEED</key>"},
        {"fountain.plist", "<key>tags</key>", "<key>speed</key><real>1</real><key>tags</key>"},
        {"flame.pex", "12.50", "12,50"},
        {"flame.pex", "particleLifeSpan", "particleLifespan"},
        {"flame.pex", "FinishParticle", "finishParticle"},
        {"embers.p", "\n", "\r\n"},
        {"embers.p", " -\n", " - \n"},
        {"embers.p", "Embers\n", "\xEF\xBB\xBF<Embers>\n"},
        {"embers.p", "Embers\n", "\n"},
        {"embers.p", "Embers\n", "[\"layers\"]\n"},
        {"embers.p", "0.70", "0,70"},
        {"embers.p", "500.0", "5.0E2"},
        {"embers.p", "lowMin: ", "  LOWMIN :"},
        {"spray.flat.json", "50.5", "\"50,5\""},
        {"spray.flat.json", "startRotation", "startrotation"},
        {"petals.json", "\n}", ", // done\n};"},
    };
    for (int i = 0; i < MOTE_COUNT_OF(changes); i++) {
        describe_case(changes[i].to, i);
        double clean = fingerprint_of(changes[i].name);
        load(replaced(fixture(changes[i].name, NULL), changes[i].from, changes[i].to));
        EXPECT_EQUAL(fingerprint(), clean);
    }
}

Test(files, a_value_that_has_to_be_assumed_gets_a_warning) {
    static const struct {
        const char *name, *from, *to, *warning;
    } changes[] = {
        {"embers.p", "shape:", "shap:", "Spawn Shape: shape is missing"},
        {"embers.p", "active: true", "active: 1", "active: \"1\" is not true or false"},
        {"spray.flat.json", "\"end\"", "\"finish\"", "alpha: end is missing"},
        {"spray.flat.json", "\"start\"", "\"begin\"", "color: start is missing"},
    };
    for (int i = 0; i < MOTE_COUNT_OF(changes); i++) {
        load(replaced(fixture(changes[i].name, NULL), changes[i].from, changes[i].to));
        EXPECT_TEXT(imported.warnings, changes[i].warning);
    }
}

Test(files, a_cut_off_file_is_refused) {
    for (int i = 0; i < MOTE_COUNT_OF(fixtures); i++) {
        size_t size = 0;
        const char *file = fixture(fixtures[i], &size);
        for (size_t cut = 40; cut + 40 < size; cut += 37) {
            // libGDX marks no end, so a cut after an emitter's last header leaves a whole file.
            const char *images = strstr(file, "- Image Paths -");
            if (images && file + cut > images && file + cut < images + 40) {
                continue;
            }
            describe_case(fixtures[i], (double)cut);
            cr_expect(!try_bytes(file, cut), "%s loaded at %zu bytes", fixtures[i], cut);
            EXPECT_EQUAL(imported.error.code, MOTE_ERROR_FORMAT);
            EXPECT_TEXT(imported.error.message, "cut off");
        }
    }
}

Test(files, a_file_of_another_kind_is_named) {
    static const char *const cases[][2] = {
        {"<plist><dict><key>frames</key><dict><key>maxParticles</key><real>1</real></dict></dict>"
         "</plist>",
         "sprite atlas"},
        {"<plist><array/></plist>", "no maxParticles"},
        {"<svg/>", "root <svg>"},
        {"{unique:{},data:[],resource:{class:com.badlogic.gdx.graphics.g3d.particles."
         "ParticleEffect}}",
         "libGDX 3D"},
        {"{\"frames\": {}, \"meta\": {}}", "sprite sheet"},
        {"Dear reader,\nhello.\n", "not an effect file"},
    };
    for (int i = 0; i < MOTE_COUNT_OF(cases); i++) {
        expect_refusal(cases[i][0], MOTE_ERROR_FORMAT, cases[i][1]);
    }
    size_t size = 0;
    const char *png = fixture("../../../image/fixtures/rgba.png", &size);
    cr_expect(!try_bytes(png, size));
    EXPECT_TEXT(imported.error.message, "a PNG image");
}

Test(files, no_entity_is_expanded_and_no_dtd_is_fetched) {
    expect_refusal(
        replaced(plist("speed=&a;"), "<plist>", "<!DOCTYPE plist [<!ENTITY a '5'>]><plist>"),
        MOTE_ERROR_FORMAT, "entities");
    load(replaced(plist(""), "<plist>", "<!DOCTYPE plist SYSTEM 'other.dtd'><plist>"));
    cr_expect_str_eq(imported.asked, "fx/wide.png;");
}

Test(files, what_is_past_a_limit_is_refused) {
    static char text[1 << 16];
    int length = snprintf(text, sizeof text, "<plist>");
    for (int depth = 0; depth < 1000; depth++) {
        length += snprintf(text + length, sizeof text - (size_t)length, "<dict>");
    }
    expect_refusal(text, MOTE_ERROR_LIMIT, "nested");
    length = 0;
    for (int emitter = 0; emitter <= MOTE_MAX_LAYERS; emitter++) {
        length += snprintf(text + length, sizeof text - (size_t)length, "Name\n- Delay -\n");
    }
    expect_refusal(text, MOTE_ERROR_LIMIT, "more than 64 emitters");
    expect_refusal(plist("maxParticles=1e12"), MOTE_ERROR_LIMIT, "maxParticles");
}

Test(files, what_is_no_number_is_refused_by_key_and_line) {
    static const char *const bad[] = {"fast", "1,234.5", "1e", "--1", "nan", "1e39", "0x10", "."};
    for (int i = 0; i < MOTE_COUNT_OF(bad); i++) {
        expect_refusal(replaced(plist("speed=BAD"), "BAD", bad[i]), MOTE_ERROR_FORMAT,
                       "effect:11: speed: \"");
    }
    double number = 1;
    cr_expect(mote_substring_number(mote_substring_of("1e-99999999999999999999"), &number) &&
              number == 0);
    cr_expect(mote_substring_number(mote_substring_of("\xE2\x88\x92.25"), &number) &&
              number == -0.25);
}

Test(files, running_out_of_memory_anywhere_is_reported_and_leaks_nothing) {
    for (int i = 0; i < MOTE_COUNT_OF(fixtures); i++) {
        size_t size = 0;
        const char *file = fixture(fixtures[i], &size);
        mote_effect *effect = NULL;
        for (long call = 1; !effect; call++) {
            scene *s = scene_open(NULL);
            s->heap.fail_at = s->heap.calls + call;
            mote_error error = {0};
            effect = mote_effect_load_memory(s->world, file, size, NULL, NULL, &error);
            cr_assert(effect ? s->heap.failures == 0 : error.code == MOTE_ERROR_MEMORY, "%s: %s",
                      fixtures[i], error.message);
            scene_close(s);
        }
    }
}
