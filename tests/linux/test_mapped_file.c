#include "common/mapped_file.h"
#include "support/expect.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { SIZE = 16 << 20, PAGE = 4096 };

static char path[32];

static int make_file(void **state) {
    (void)state;
    strcpy(path, "/tmp/cupola-XXXXXX");
    int fd = mkstemp(path);
    char page[PAGE];
    memset(page, 1, sizeof page);
    for (int i = 0; i < SIZE / PAGE; i++)
        assert_int_equal(write(fd, page, PAGE), PAGE);
    return close(fd);
}

static int remove_file(void **state) {
    (void)state;
    return unlink(path);
}

/* Backward, which is the harder way for the handler. */
static int count_intact_pages(const struct mapped_file *file) {
    int count = 0;
    for (size_t at = file->bytes.size; at > 0; at -= PAGE)
        count += ((const volatile uint8_t *)file->bytes.data)[at - 1];
    return count;
}

static long resident_bytes(void) {
    char line[128], *rest;
    FILE *statm = fopen("/proc/self/statm", "r");
    assert_non_null(fgets(line, sizeof line, statm));
    fclose(statm);
    strtol(line, &rest, 10);
    return strtol(rest, NULL, 10) * sysconf(_SC_PAGESIZE);
}

static void what_is_cut_off_reads_as_zeros(void **state) {
    (void)state;
    struct mapped_file file;
    struct error error;
    assert_true(mapped_file_open(&file, path, 0, &error));
    assert_int_equal(truncate(path, SIZE / 4), 0);
    assert_int_equal(count_intact_pages(&file), SIZE / 4 / PAGE);
    mapped_file_close(&file);
}

static void a_copy_outlives_the_file_and_shedding(void **state) {
    (void)state;
    struct mapped_file file;
    struct error error;
    assert_true(mapped_file_open(&file, path, SIZE, &error));
    assert_int_equal(truncate(path, 0), 0);
    mapped_file_shed(&file);
    assert_int_equal(count_intact_pages(&file), SIZE / PAGE);
    mapped_file_close(&file);
}

static void shedding_gives_pages_back(void **state) {
    (void)state;
    struct mapped_file file;
    struct error error;
    assert_true(mapped_file_open(&file, path, 0, &error));
    assert_int_equal(count_intact_pages(&file), SIZE / PAGE);
    const long full = resident_bytes();
    mapped_file_shed(&file);
    assert_true(resident_bytes() < full - SIZE * 3 / 4);
    assert_int_equal(count_intact_pages(&file), SIZE / PAGE);
    mapped_file_close(&file);
}

static void may_be_opened_any_number_of_times(void **state) {
    (void)state;
    for (int i = 0; i < 2000; i++) {
        struct mapped_file file;
        struct error error;
        assert_true(mapped_file_open(&file, path, 0, &error));
        mapped_file_close(&file);
    }
}

int main(void) {
    /* cmocka takes SIGBUS during each test, so the one that needs it must map the first file. */
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(what_is_cut_off_reads_as_zeros, make_file, remove_file),
        cmocka_unit_test_setup_teardown(a_copy_outlives_the_file_and_shedding, make_file,
                                        remove_file),
        cmocka_unit_test_setup_teardown(shedding_gives_pages_back, make_file, remove_file),
        cmocka_unit_test_setup_teardown(may_be_opened_any_number_of_times, make_file, remove_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
