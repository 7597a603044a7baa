package wire

// Code stands for a kind of record in files. A number is never changed or used again; docs/scorp-file.md lists the
// fields of each.
type Code uint64

// The codes of every kind that is declared.
const (
	MeshCode        Code = 1
	LineageCode     Code = 2
	SceneCode       Code = 3
	StepCode        Code = 4
	StepStackCode   Code = 5
	BranchStackCode Code = 6
	ViewCode        Code = 7
	TextureCode     Code = 8
	BoneCode        Code = 9
	SkinCode        Code = 10
	AnimationCode   Code = 11
	MotionCode      Code = 12
	DetailsCode     Code = 13
	BodyCode        Code = 14
	ShapesCode      Code = 15
	DataCode        Code = 16
	KeptCode        Code = 17
)
