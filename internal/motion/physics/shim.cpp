#include "shim.h"

#include <BulletCollision/CollisionDispatch/btInternalEdgeUtility.h>
#include <btBulletDynamicsCommon.h>

#include <memory>
#include <vector>

namespace {

const float margin = 0.01f; // at most; bodies do not settle with Bullet's own 0.04

btVector3 vectorOf(const float* v) { return {v[0], v[1], v[2]}; }

btQuaternion turnOf(const physicsPose& p) {
    return btQuaternion(p.turn[0], p.turn[1], p.turn[2], p.turn[3]).normalized();
}

// TurnConstraint turns a body toward a goal, with a torque that a contact can overcome.
struct TurnConstraint : btTypedConstraint {
    btQuaternion goal;
    btScalar mostImpulse;

    TurnConstraint(btRigidBody& body, btScalar most)
        : btTypedConstraint(D6_CONSTRAINT_TYPE, body), goal(body.getOrientation()), mostImpulse(most) {}

    void getInfo1(btConstraintInfo1* info) override { *info = {3, 3}; }

    void getInfo2(btConstraintInfo2* info) override {
        btQuaternion error = goal * m_rbA.getOrientation().inverse();
        btVector3 spin = btVector3(error.x(), error.y(), error.z()) * btFsel(error.w(), 0.1f, -0.1f) * info->fps;
        for (int k = 0; k < 3; k++) {
            int row = k * info->rowskip;
            info->m_J1angularAxis[row + k] = 1;
            info->m_constraintError[row] = spin[k];
            info->m_lowerLimit[row] = -mostImpulse;
            info->m_upperLimit[row] = mostImpulse;
        }
    }

    void setParam(int, btScalar, int) override {}
    btScalar getParam(int, int) const override { return 0; }
};

// A ball must bounce on a floor that has no bounce of its own.
btScalar greaterRestitution(const btCollisionObject* a, const btCollisionObject* b) {
    return btMax(a->getRestitution(), b->getRestitution());
}

// smoothInternalEdges keeps the edges within a mesh from catching what slides or lands on it.
bool smoothInternalEdges(btManifoldPoint& point, const btCollisionObjectWrapper* a, int, int,
                         const btCollisionObjectWrapper* b, int partB, int indexB) {
    btAdjustInternalEdgeContacts(point, b, a, partB, indexB);
    return true;
}

bool installCallbacks() {
    gCalculateCombinedRestitutionCallback = greaterRestitution;
    gContactAddedCallback = smoothInternalEdges;
    return true;
}

const bool installed = installCallbacks();

} // namespace

struct physicsWorld {
    // Members go in the reverse of this order, and the world must go before what it holds.
    std::vector<std::unique_ptr<btTriangleMesh>> meshes;
    std::vector<std::unique_ptr<btTriangleInfoMap>> edges;
    std::vector<std::unique_ptr<btCollisionShape>> parts, shapes;
    btStaticPlaneShape ground{{0, 1, 0}, 0};
    btRigidBody floor{0, nullptr, &ground};
    std::vector<std::unique_ptr<btRigidBody>> bodies;
    std::unique_ptr<btPoint2PointConstraint> grip;
    std::unique_ptr<TurnConstraint> turning;
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btDbvtBroadphase broadphase;
    btSequentialImpulseConstraintSolver solver;
    btDiscreteDynamicsWorld world{&dispatcher, &broadphase, &solver, &configuration};
    btVector3 goal;
    float step;
};

physicsWorld* physicsOpen(float gravity, float step, float floor) {
    auto w = new physicsWorld;
    w->step = step;
    w->configuration.setPlaneConvexMultipointIterations(4, 4);
    w->world.setGravity({0, -gravity, 0});
    w->world.setForceUpdateAllAabbs(false);
    w->world.getDispatchInfo().m_enableSatConvex = true;
    btContactSolverInfo& solving = w->world.getSolverInfo();
    solving.m_splitImpulsePenetrationThreshold = 0; // so that parting two bodies gives them no speed
    solving.m_leastSquaresResidualThreshold = 1e-7f;
    solving.m_solverMode |= SOLVER_USE_2_FRICTION_DIRECTIONS;
    w->floor.getWorldTransform().setOrigin({0, floor, 0});
    w->floor.setFriction(btSqrt(0.5f));
    w->world.addRigidBody(&w->floor);
    return w;
}

void physicsClose(physicsWorld* w) {
    physicsHold(w, -1, {});
    delete w;
}

// faceted has faces meet as faces. Otherwise what lands flat would touch with one corner, and be kicked aside. Such
// shapes meet each other with no margin, so theirs can be small.
static btCollisionShape* faceted(btPolyhedralConvexShape* shape, float small) {
    shape->setMargin(small);
    shape->initializePolyhedralFeatures();
    return shape;
}

static btCollisionShape* hull(const physicsVector* points, int count) {
    auto shape = new btConvexHullShape(points->v, count, sizeof *points);
    shape->setMargin(margin / 5);
    shape->recalcLocalAabb();
    return count > 3 && count <= 48 ? faceted(shape, margin / 5) : shape; // two such cost the product of their edges
}

static btCollisionShape* compound(physicsWorld* w, const physicsVector* points, const int* sizes, int pieces) {
    auto whole = new btCompoundShape(true, pieces);
    for (int i = 0; i < pieces; i++) {
        whole->addChildShape(btTransform::getIdentity(), w->parts.emplace_back(hull(points, sizes[i])).get());
        points += sizes[i];
    }
    return whole;
}

static btCollisionShape* triangles(physicsWorld* w, const physicsVector* points, int count) {
    btTriangleMesh* mesh = w->meshes.emplace_back(new btTriangleMesh).get();
    for (int i = 0; i < 3 * count; i += 3) {
        mesh->addTriangle(vectorOf(points[i].v), vectorOf(points[i + 1].v), vectorOf(points[i + 2].v));
    }
    auto shape = new btBvhTriangleMeshShape(mesh, count < 1 << 21); // a compressed tree cannot number more
    if (count < 200'000) { // since it is slow
        btGenerateInternalEdgeInfo(shape, w->edges.emplace_back(new btTriangleInfoMap).get());
    }
    return shape;
}

int physicsAddShape(physicsWorld* w, int kind, physicsVector halves, const physicsVector* points, const int* sizes,
                    int pieces) {
    btVector3 half = vectorOf(halves.v);
    half.setMax(btVector3(1, 1, 1) * margin / 10);
    float fitting = btMin(margin, half[half.minAxis()] / 4);
    btCollisionShape* shape;
    switch (kind) {
    case physicsBox: shape = faceted(new btBoxShape(half), fitting / 5); break;
    case physicsSphere: shape = new btSphereShape(half.x()); break;
    case physicsCylinder:
        shape = new btCylinderShape(half);
        shape->setMargin(fitting);
        break;
    case physicsHull: shape = hull(points, sizes[0]); break;
    case physicsPieces: shape = compound(w, points, sizes, pieces); break;
    default: shape = triangles(w, points, pieces);
    }
    w->shapes.emplace_back(shape);
    return w->shapes.size() - 1;
}

void physicsAddBody(physicsWorld* w, int shape, physicsPose pose, float mass, physicsVector inertia, float friction,
                    float bounce) {
    btRigidBody::btRigidBodyConstructionInfo info(mass, nullptr, w->shapes[shape].get(), vectorOf(inertia.v));
    info.m_startWorldTransform = btTransform(turnOf(pose), vectorOf(pose.at));
    info.m_friction = btSqrt(friction); // Bullet multiplies those of the two sides
    info.m_restitution = bounce;
    info.m_angularDamping = 0.1f; // so that what rolls comes to a stop
    info.m_linearSleepingThreshold = info.m_angularSleepingThreshold = 0.05f;
    btRigidBody* body = w->bodies.emplace_back(new btRigidBody(info)).get();
    if (mass > 0) {
        // Bullet adds a whole step's gravity before it moves a body. Starting half a step back makes a fall exact.
        body->setLinearVelocity(w->world.getGravity() * -w->step / 2);
    } else if (body->getCollisionShape()->isConcave()) {
        body->setCollisionFlags(body->getCollisionFlags() | btCollisionObject::CF_CUSTOM_MATERIAL_CALLBACK);
    }
    w->world.addRigidBody(body);
}

int physicsStep(physicsWorld* w) {
    if (w->grip) {
        // The pivot stays near the body, so that it never moves fast enough to pass through a wall.
        const btRigidBody& body = w->grip->getRigidBodyA();
        btVector3 at = body.getWorldTransform()(w->grip->getPivotInA());
        btVector3 way = w->goal - at;
        w->grip->setPivotB(at + way * btMin(0.15f, 0.25f / (way.length() + SIMD_EPSILON)));
    }
    w->world.getSolverInfo().m_numIterations = btClamped(int(4000 / w->bodies.size()), 10, 80);
    w->world.stepSimulation(w->step, 0);
    for (auto& body : w->bodies) {
        if (!body->isStaticObject() && body->isActive()) {
            return 1;
        }
    }
    return 0;
}

void physicsRead(physicsWorld* w, physicsPose* poses) {
    for (auto& body : w->bodies) {
        btVector3 at = body->getCenterOfMassPosition();
        btQuaternion turn = body->getOrientation();
        *poses++ = {{at.x(), at.y(), at.z()}, {turn.x(), turn.y(), turn.z(), turn.w()}};
    }
}

void physicsHold(physicsWorld* w, int number, physicsVector at) {
    if (w->grip) {
        w->grip->getRigidBodyA().forceActivationState(ACTIVE_TAG);
        w->grip->getRigidBodyA().setDeactivationTime(0);
        w->world.removeConstraint(w->grip.get());
        w->world.removeConstraint(w->turning.get());
        w->grip.reset();
        w->turning.reset();
    }
    if (number < 0) {
        return;
    }
    for (auto& other : w->bodies) { // whatever rests on it must not be left hanging
        other->activate();
    }
    btRigidBody& body = *w->bodies[number];
    body.forceActivationState(DISABLE_DEACTIVATION);
    w->goal = vectorOf(at.v);
    w->grip.reset(new btPoint2PointConstraint(body, body.getWorldTransform().invXform(w->goal)));
    btScalar strength = 4 * body.getMass() * 10 * w->step; // a few times its weight, so that it cannot be forced to fit
    w->grip->m_setting.m_impulseClamp = strength;
    w->turning.reset(new TurnConstraint(body, strength * body.getCollisionShape()->getAngularMotionDisc()));
    w->world.addConstraint(w->grip.get());
    w->world.addConstraint(w->turning.get());
}

void physicsCarry(physicsWorld* w, physicsPose goal) {
    if (w->grip) {
        w->goal = vectorOf(goal.at);
        w->turning->goal = turnOf(goal);
    }
}
