/* Bullet on a terrain: its ray-cast vehicle, and its sweep of a cylinder. It is handed the core's
 * pose to start from, so it has only to find the ground under each wheel. */
extern "C" {
#include "verify/benchmark/trial.h"
}

#include <BulletCollision/CollisionShapes/btHeightfieldTerrainShape.h>
#include <btBulletDynamicsCommon.h>
#include <memory>
#include <vector>

namespace {

constexpr float LSB = 1.0F / Q16_ONE;
constexpr float MOST_HEIGHT = 8;
constexpr float MASS = 1000;
constexpr float MOUNT_HEIGHT = 0.3F; /* of the springs and the middle of the box, over the axles */
constexpr float HALF_TREAD = 0.001F;

btVector3 vector_of(trundle_point3 point) {
    return btVector3(float(point.x), float(point.y), float(point.z)) * LSB;
}

btVector3 vector_of(trundle_direction direction) {
    return btVector3(float(direction.x), float(direction.y), float(direction.z)) * 0x1p-30F;
}

/* Whose x runs forward and z to the right. */
btMatrix3x3 basis_of(const btVector3 &forward, const btVector3 &right) {
    return btMatrix3x3(forward, right.cross(forward), right).transpose();
}

struct bullet_scene {
    trundle_height_map map;
    float radius, half_base, half_track;
    std::vector<float> heights = std::vector<float>(size_t(map.columns) * map.rows);
    btHeightfieldTerrainShape terrain{
        int(map.columns), int(map.rows), heights.data(), -MOST_HEIGHT, MOST_HEIGHT, 1, false};
    btBoxShape box{btVector3(half_base, radius / 2, half_track / 2)};
    btCylinderShapeZ cylinder{btVector3(radius, radius, HALF_TREAD)};
    btRigidBody ground{0, nullptr, &terrain};
    btRigidBody body{MASS, nullptr, &box, btVector3(MASS, MASS, MASS)};
    btDefaultCollisionConfiguration configuration{};
    btCollisionDispatcher dispatcher{&configuration};
    btDbvtBroadphase broadphase{};
    btSequentialImpulseConstraintSolver solver{};
    btDiscreteDynamicsWorld world{&dispatcher, &broadphase, &solver, &configuration};
    btDefaultVehicleRaycaster raycaster{&world};
    btRaycastVehicle::btVehicleTuning tuning{};
    btRaycastVehicle car{tuning, &body, &raycaster};
    btTransform wheels[4]{};
};

std::unique_ptr<bullet_scene> scene;

/* The map must hold Q16.16 heights, and have its middle at the origin. */
void open() {
    const trundle_height_map *map = &described->map;
    const trundle_vehicle *vehicle = &described->vehicle;
    scene.reset(new bullet_scene{*map, float(vehicle->radius) * LSB,
                                 float(vehicle->wheelbase) * LSB / 2,
                                 float(vehicle->track) * LSB / 2});
    for (size_t i = 0; i < scene->heights.size(); i++) {
        scene->heights[i] = float(static_cast<const q16 *>(map->heights.values)[i]) * LSB;
    }
    const float spacing = float(map->spacing) * LSB * LSB;
    scene->terrain.setLocalScaling(btVector3(spacing, 1, spacing));
    scene->body.setActivationState(DISABLE_DEACTIVATION);
    scene->world.addRigidBody(&scene->ground);
    scene->world.addRigidBody(&scene->body);
    scene->world.addAction(&scene->car);
    scene->car.setCoordinateSystem(2, 1, 0);
    for (int i = 0; i < 4; i++) {
        const btVector3 mount(i < 2 ? -scene->half_base : scene->half_base, 0,
                              i % 2 == 0 ? -scene->half_track : scene->half_track);
        scene->car.addWheel(mount, btVector3(0, -1, 0), btVector3(0, 0, 1), MOUNT_HEIGHT * 2,
                            scene->radius, scene->tuning, i >= 2);
    }
}

void load() {
    const trundle_surface_pose *pose = trial.stance;
    const btVector3 forward = vector_of(pose->body.forward);
    const btTransform at_axle(basis_of(forward, vector_of(pose->body.right)),
                              vector_of(pose->body.axle));
    scene->body.setCenterOfMassTransform(
        btTransform(at_axle.getBasis(), at_axle(btVector3(scene->half_base, MOUNT_HEIGHT, 0))));
    scene->body.setLinearVelocity(btVector3(0, 0, 0));
    scene->body.setAngularVelocity(btVector3(0, 0, 0));
    for (int i = 0; i < 4; i++) {
        scene->wheels[i] = btTransform(basis_of(forward, vector_of(pose->wheels[i].axis)),
                                       vector_of(pose->wheels[i].centre));
    }
}

/* A sixtieth of a second for a btRaycastVehicle, whose body is a box. */
trundle_status step(const trundle_surface_scene * /*scene*/, const trundle_placement * /*at*/,
                    trundle_surface_pose * /*pose*/) {
    scene->world.stepSimulation(1.0F / 60, 0);
    for (int i = 0; i < 4; i++) {
        const auto &ray = scene->car.getWheelInfo(i).m_raycastInfo;
        scene->wheels[i].setOrigin(ray.m_hardPointWS +
                                   ray.m_wheelDirectionWS * ray.m_suspensionLength);
    }
    return TRUNDLE_OK;
}

/* Drops a thin cylinder onto the ground for each wheel. */
trundle_status sweep(const trundle_surface_scene * /*scene*/, const trundle_placement * /*at*/,
                     trundle_surface_pose * /*pose*/) {
    for (btTransform &wheel : scene->wheels) {
        const btVector3 lift(0, scene->radius, 0);
        const btTransform from(wheel.getBasis(), wheel.getOrigin() + lift);
        const btTransform to(wheel.getBasis(), wheel.getOrigin() - lift);
        btCollisionWorld::ClosestConvexResultCallback hit(from.getOrigin(), to.getOrigin());
        hit.m_collisionFilterMask = btBroadphaseProxy::StaticFilter;
        scene->world.convexSweepTest(&scene->cylinder, from, to, hit);
        if (!hit.hasHit()) {
            return TRUNDLE_OFF_SURFACE;
        }
        wheel.setOrigin(from.getOrigin().lerp(to.getOrigin(), hit.m_closestHitFraction));
    }
    return TRUNDLE_OK;
}

void store() {
    for (int i = 0; i < 4 * 3; i++) {
        store_float(scene->wheels[i / 3].getOrigin()[i % 3]);
    }
}

constexpr method method_of(const char *name, terrain_call *call) noexcept {
    method row{};
    row.name = name;
    row.task = "stance";
    row.symbols = "";
    row.needs = IS_PLAIN;
    row.is_peer = true;
    row.over = call;
    row.open = open;
    row.load = load;
    row.store = store;
    return row;
}

} // namespace

const method methods[] = {method_of("bullet-ray", step), method_of("bullet-sweep", sweep), {}};
