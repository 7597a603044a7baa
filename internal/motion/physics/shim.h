// All use of Bullet. Lengths and times are its own, in which a typical body is about 1 across and gravity about 10.
#ifdef __cplusplus
extern "C" {
#endif

typedef struct physicsWorld physicsWorld;
typedef struct { float v[3]; } physicsVector;
typedef struct { float at[3], turn[4]; } physicsPose;

enum { physicsBox, physicsSphere, physicsCylinder, physicsHull, physicsPieces, physicsTriangles };

physicsWorld* physicsOpen(float gravity, float step, float floor);
void physicsClose(physicsWorld* world);

// Shapes and bodies count from 0 as they are added. sizes has the number of points in each piece.
int physicsAddShape(physicsWorld* world, int kind, physicsVector half, const physicsVector* points, const int* sizes,
                    int pieces);
void physicsAddBody(physicsWorld* world, int shape, physicsPose pose, float mass, physicsVector inertia,
                    float friction, float bounce);

// physicsStep returns whether any body is still awake.
int physicsStep(physicsWorld* world);
void physicsRead(physicsWorld* world, physicsPose* poses);

// physicsHold takes a body by a point of the world, or with -1 lets go. physicsCarry says where that point is to be,
// and how the body is to be turned.
void physicsHold(physicsWorld* world, int body, physicsVector at);
void physicsCarry(physicsWorld* world, physicsPose goal);

#ifdef __cplusplus
}
#endif
