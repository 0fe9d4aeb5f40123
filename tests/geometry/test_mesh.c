/* Properties of the five shapes, over seeded random sizes, axes and tessellations. */
#include "base/bytes.h"
#include "geometry/mesh.h"
#include "support/expect.h"

#include <limits.h>
#include <stdlib.h>

enum { TRIALS = 40 };

static double random_between(uint64_t *seed, double low, double high) {
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return low + (high - low) * (double)(*seed >> 11) / 0x1p53;
}

static struct dvec random_vector(uint64_t *seed, double low, double high) {
    double x = random_between(seed, low, high), y = random_between(seed, low, high);
    return (struct dvec){x, y, random_between(seed, low, high)};
}

struct edge {
    struct dvec from, to;
};

static int compare_edges(const void *left, const void *right) {
    const struct edge *a = left, *b = right;
    const double steps[] = {a->from.x - b->from.x, a->from.y - b->from.y, a->from.z - b->from.z,
                            a->to.x - b->to.x,     a->to.y - b->to.y,     a->to.z - b->to.z};
    for (size_t i = 0; i < COUNT_OF(steps); i++)
        if (steps[i] != 0)
            return steps[i] < 0 ? -1 : 1;
    return 0;
}

/* Counts the edges that no face runs along the other way. None may be run twice the same way. */
static size_t count_open_edges(struct edge *edges, size_t count) {
    qsort(edges, count, sizeof *edges, compare_edges);
    size_t open = 0;
    for (size_t i = 0; i < count; i++) {
        assert_true(i == 0 || compare_edges(&edges[i - 1], &edges[i]) != 0);
        struct edge back = {edges[i].to, edges[i].from};
        open += !bsearch(&back, edges, count, sizeof *edges, compare_edges);
    }
    return open;
}

struct survey {
    double volume, area;
    size_t open_edges;
};

/* Reads the strip as GL does, and checks what must hold for every shape. */
static struct survey survey(const struct mesh *mesh) {
    struct survey result = {0};
    struct edge *edges = test_malloc(3 * mesh->index_count * sizeof *edges);
    size_t edge_count = 0;
    for (size_t i = 0; i + 2 < mesh->index_count; i++) {
        const size_t order[] = {i + i % 2, i + 1 - i % 2, i + 2};
        struct dvec at[3], normal[3];
        for (int k = 0; k < 3; k++) {
            assert_true(mesh->indices[order[k]] < mesh->vertex_count);
            const struct mesh_vertex *vertex = &mesh->vertices[mesh->indices[order[k]]];
            at[k] = dvec_from_floats(vertex->position);
            normal[k] = dvec_from_floats(vertex->normal);
            assert_true(fabs(dvec_length(normal[k]) - 1) < 1e-6);
            assert_true(fabsf(vertex->uv[0] - 0.5F) <= 0.5F && fabsf(vertex->uv[1] - 0.5F) <= 0.5F);
        }
        struct dvec face = dvec_cross(dvec_sub(at[1], at[0]), dvec_sub(at[2], at[0]));
        if (dvec_length(face) < 1e-14)
            continue;
        result.area += dvec_length(face) / 2;
        result.volume += dvec_dot(at[0], face) / 6;
        for (int k = 0; k < 3; k++) {
            assert_true(dvec_dot(face, normal[k]) > 0);
            edges[edge_count++] = (struct edge){at[k], at[(k + 1) % 3]};
        }
    }
    result.open_edges = count_open_edges(edges, edge_count);
    test_free(edges);
    return result;
}

/* Builds a random closed shape and gives its textbook volume and area. */
typedef struct survey (*solid_maker)(struct mesh *out, uint64_t seed, int sectors);

static struct survey make_sphere(struct mesh *out, uint64_t seed, int sectors) {
    double r = random_between(&seed, 0.1, 7000);
    assert_true(mesh_sphere(out, &(struct sphere_desc){r, sectors / 2, sectors}));
    return (struct survey){.volume = 4 * PI * r * r * r / 3, .area = 4 * PI * r * r};
}

static struct survey make_cone(struct mesh *out, uint64_t seed, int sectors) {
    struct cone_desc cone = {.apex = random_vector(&seed, -3, 3), .sectors = sectors};
    cone.axis = random_vector(&seed, -9, 9);
    cone.ring_count = (int)random_between(&seed, 2, 6);
    cone.has_base = true;
    double r = cone.radius = random_between(&seed, 0.3, 5);
    double h = cone.height = random_between(&seed, 0.3, 5);
    assert_true(mesh_cone(out, &cone));
    return (struct survey){.volume = PI * r * r * h / 3, .area = PI * r * (r + hypot(r, h))};
}

static struct survey make_cylinder(struct mesh *out, uint64_t seed, int sectors) {
    struct cylinder_desc tube = {.base = random_vector(&seed, -3, 3), .sectors = sectors};
    tube.axis = random_vector(&seed, -9, 9);
    tube.stacks = (int)random_between(&seed, 1, 5);
    tube.turn_rad = random_between(&seed, -7, 7);
    tube.has_ends = true;
    double a = tube.radius = random_between(&seed, 1, 2);
    double b = tube.cross_radius = random_between(&seed, 0.7, 3);
    double h = tube.height = random_between(&seed, 0.3, 5);
    assert_true(mesh_cylinder(out, &tube));
    double k = 3 * pow((a - b) / (a + b), 2); /* Ramanujan's second perimeter */
    double perimeter = PI * (a + b) * (1 + k / (10 + sqrt(4 - k)));
    return (struct survey){.volume = PI * a * b * h, .area = 2 * PI * a * b + perimeter * h};
}

static struct survey shortfall(solid_maker make, uint64_t seed, int sectors) {
    struct mesh mesh;
    struct survey exact = make(&mesh, seed, sectors), found = survey(&mesh);
    mesh_destroy(&mesh);
    assert_int_equal(found.open_edges, 0);
    return (struct survey){.volume = 1 - found.volume / exact.volume,
                           .area = 1 - found.area / exact.area};
}

/* An inscribed mesh falls short, by a quarter as much when its steps are halved. */
static void round_solids_are_watertight_and_converge(void **state) {
    (void)state;
    const solid_maker makers[] = {make_sphere, make_cone, make_cylinder};
    for (uint64_t seed = 0; seed < TRIALS * COUNT_OF(makers); seed++) {
        solid_maker make = makers[seed % COUNT_OF(makers)];
        int sectors = 12 + 2 * (int)(seed % 7);
        struct survey coarse = shortfall(make, seed, sectors);
        struct survey fine = shortfall(make, seed, 2 * sectors);
        assert_true(fine.volume > 0 && fine.volume < 0.03 && fine.area > 0 && fine.area < 0.02);
        assert_true(fabs(coarse.volume / fine.volume - 4) < 0.3);
        assert_true(fabs(coarse.area / fine.area - 4) < 0.3);
        assert_true(shortfall(make, seed, 4 + (int)(seed % 5)).volume > coarse.volume);
    }
}

static void boxes_are_watertight_and_exact(void **state) {
    (void)state;
    uint64_t seed = 1;
    for (int trial = 0; trial < TRIALS; trial++) {
        struct dvec s = random_vector(&seed, 0.01, 10);
        struct mesh mesh;
        assert_true(mesh_box(&mesh, &(struct box_desc){s, 1 + trial % 7}));
        struct survey found = survey(&mesh);
        assert_int_equal(found.open_edges, 0);
        assert_true(fabs(found.volume / (s.x * s.y * s.z) - 1) < 1e-6);
        assert_true(fabs(found.area / (2 * (s.x * s.y + s.y * s.z + s.z * s.x)) - 1) < 1e-6);
        mesh_destroy(&mesh);
    }
}

static void check_open_cone(struct dvec axis) {
    struct cone_desc cone = {{1, -2, 3},      axis,         .height = 4, .radius = 3,
                             .ring_count = 3, .sectors = 16};
    struct mesh mesh;
    assert_true(mesh_cone(&mesh, &cone));
    assert_int_equal(survey(&mesh).open_edges, 16);
    for (size_t i = 0; i < mesh.vertex_count; i++) {
        struct dvec to_apex = dvec_sub(cone.apex, dvec_from_floats(mesh.vertices[i].position));
        struct dvec normal = dvec_from_floats(mesh.vertices[i].normal);
        double slant = 5 * (1 - (double)mesh.vertices[i].uv[1]);
        assert_true(fabs(dvec_length(to_apex) - slant) < 1e-5);
        assert_true(fabs(dvec_dot(to_apex, dvec_normalize(axis)) - 0.8 * slant) < 1e-5);
        assert_true(fabs(dvec_dot(normal, to_apex)) < 1e-5);
        assert_true(fabs(dvec_dot(normal, dvec_normalize(axis)) - 0.6) < 1e-5);
    }
    mesh_destroy(&mesh);
}

static void a_cone_is_right_for_every_axis(void **state) {
    (void)state;
    const double parts[] = {-1, -1e-9, -0.0, 0, 1e-9, 1};
    for (int i = 0; i < 6 * 6 * 6; i++) {
        struct dvec axis = {parts[i % 6], parts[i / 6 % 6], parts[i / 36]};
        if (dvec_length(axis) > 0)
            check_open_cone(axis);
    }
    uint64_t seed = 2;
    for (int trial = 0; trial < TRIALS; trial++)
        check_open_cone(random_vector(&seed, -100, 100));
}

static void a_cap_has_the_area_that_archimedes_found(void **state) {
    (void)state;
    uint64_t seed = 3;
    for (int trial = 0; trial < TRIALS / 4; trial++) {
        struct cap_desc cap = {.radius = 6371, .ring_count = 24, .sectors = 64};
        cap.angle_rad = random_between(&seed, 0.05, 2);
        struct mesh mesh;
        assert_true(mesh_cap(&mesh, &cap));
        struct survey found = survey(&mesh);
        double height = cap.radius * (1 - cos(cap.angle_rad));
        assert_true(fabs(found.area / (2 * PI * cap.radius * height) - 1) < 0.003);
        assert_int_equal(found.open_edges, 64);
        mesh_destroy(&mesh);
    }
}

static void listed_rings_make_a_grid_centred_on_y(void **state) {
    (void)state;
    const double rings[] = {0.1, 0.5, 0.6};
    struct mesh cap, cone;
    assert_true(mesh_cap(&cap, &(struct cap_desc){2, 3, 4, 0, rings, PI}));
    assert_true(mesh_cone(&cone, &(struct cone_desc){.height = 1,
                                                     .radius = 2,
                                                     .ring_count = 3,
                                                     .sectors = 4,
                                                     .ring_fractions = rings,
                                                     .sweep_rad = PI}));
    assert_int_equal(cap.vertex_count, 15);
    assert_int_equal(cone.vertex_count, 15);
    for (int i = 0; i < 15; i++) {
        struct dvec out = {cos(i % 5 * PI / 4), sin(i % 5 * PI / 4), 0}, up = {0, 0, 1};
        double ring = rings[i / 5];
        struct dvec on_cap = dvec_combine(out, 2 * sin(ring), up, 2 * cos(ring));
        struct dvec on_cone = dvec_combine(out, 2 * (1 - ring), up, ring - 1);
        assert_true(dvec_length(dvec_sub(dvec_from_floats(cap.vertices[i].position), on_cap)) <
                    1e-6);
        assert_true(dvec_length(dvec_sub(dvec_from_floats(cone.vertices[i].position), on_cone)) <
                    1e-6);
    }
    assert_int_equal(survey(&cap).open_edges, 12);
    assert_int_equal(survey(&cone).open_edges, 12);
    mesh_destroy(&cap);
    mesh_destroy(&cone);
}

static void an_oval_tube_turns_with_its_normals(void **state) {
    (void)state;
    struct mesh mesh;
    assert_true(mesh_cylinder(&mesh, &(struct cylinder_desc){.height = 1,
                                                             .radius = 3,
                                                             .cross_radius = 1,
                                                             .turn_rad = 0.5,
                                                             .stacks = 2,
                                                             .sectors = 20}));
    assert_int_equal(survey(&mesh).open_edges, 40);
    for (size_t i = 0; i < mesh.vertex_count; i++) {
        struct dvec at = dvec_turn_z(dvec_from_floats(mesh.vertices[i].position), -0.5);
        struct dvec normal = dvec_turn_z(dvec_from_floats(mesh.vertices[i].normal), -0.5);
        assert_true(fabs(hypot(at.x / 3, at.y) - 1) < 1e-6);
        assert_true(dvec_angle(normal, (struct dvec){at.x / 9, at.y, 0}) < 1e-5);
    }
    mesh_destroy(&mesh);
}

static void lines_are_the_edges_of_faces_and_never_joins(void **state) {
    (void)state;
    struct mesh box;
    assert_true(mesh_box(&box, &(struct box_desc){{1, 1, 1}, 1}));
    assert_true(mesh_to_lines(&box));
    assert_int_equal(box.index_count, 6 * 5 * 2); /* four sides and a diagonal on each face */
    double length = 0;
    for (size_t i = 0; i < box.index_count; i += 2)
        length +=
            dvec_length(dvec_sub(dvec_from_floats(box.vertices[box.indices[i]].position),
                                 dvec_from_floats(box.vertices[box.indices[i + 1]].position)));
    assert_true(fabs(length - 6 * (4 + sqrt(2))) < 1e-6);
    mesh_destroy(&box);
}

static void counts_beyond_16_bit_indices_are_refused(void **state) {
    (void)state;
    struct mesh mesh;
    assert_true(mesh_sphere(&mesh, &(struct sphere_desc){1, 254, 256}));
    assert_int_equal(mesh.vertex_count, 65535);
    mesh_destroy(&mesh);
    const int counts[][2] = {{255, 255}, {0, 8}, {8, 0}, {-1, -1}, {INT_MAX, INT_MAX}};
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        assert_false(mesh_sphere(&mesh, &(struct sphere_desc){1, counts[i][0], counts[i][1]}));
        assert_null(mesh.vertices);
    }
    assert_false(mesh_box(&mesh, &(struct box_desc){{1, 1, 1}, INT_MAX}));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(round_solids_are_watertight_and_converge),
        cmocka_unit_test(boxes_are_watertight_and_exact),
        cmocka_unit_test(a_cone_is_right_for_every_axis),
        cmocka_unit_test(a_cap_has_the_area_that_archimedes_found),
        cmocka_unit_test(listed_rings_make_a_grid_centred_on_y),
        cmocka_unit_test(an_oval_tube_turns_with_its_normals),
        cmocka_unit_test(lines_are_the_edges_of_faces_and_never_joins),
        cmocka_unit_test(counts_beyond_16_bit_indices_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
