package bosses

// A temper is the admiral's weights. Unless a comment says otherwise, each is a worth or a cost in life.
// They come from self-play: see TestTune.
type temper struct {
	// Kill and Death are added to the last life, and Frailty makes a life dearer the fewer are left.
	Kill, Death, Frailty float64
	// Using up a device costs this much.
	TorpedoCost, TriggerCost, SilenceCost float64
	// Standstill is the cost of a turn without a MOVE, which charges nothing.
	Standstill float64
	// Knowledge is the worth of a bit that an explosion tells about the enemy, and Stealth of a bit of the enemy's doubt.
	Knowledge, Stealth float64

	// The enemy is taken to start firing when its aim passes AimLow, and to be sure to after AimSpan more.
	AimLow, AimSpan float64
	// Fear scales the damage that the enemy's next turn may do. SilentApproach is the odds that it attacks out of a silence.
	Fear, SilentApproach float64

	// These weigh each step of a voyage, and Patience is how slowly later steps fade.
	Mines, MinesWhenSeen, Torpedoes, Chase, Hiding, Hugging, Unmined, Patience float64
	// Cramped scales the cost of the next surfacing, which fades over RoomScale cells of room.
	Cramped, RoomScale float64

	// These rank the devices to charge, against 1 for a mine.
	WantSilence, WantSilenceWhenSeen, WantSonar, WantStarted, MineGlut float64
	// Sonar and mines are used only if they are worth this much.
	SonarLeastBits, MineLeastCells float64
}

func tuned() temper {
	return temper{
		Kill: 3, Death: 3, Frailty: 0.5,
		TorpedoCost: 0.5, TriggerCost: 0.55, SilenceCost: 0.45, Standstill: 0.12,
		Knowledge: 0.1, Stealth: 0.06,
		AimLow: 0.15, AimSpan: 0.4, Fear: 0.8, SilentApproach: 0.3,
		Mines: 0.06, MinesWhenSeen: 0.2, Torpedoes: 0.1, Chase: 0.05, Hiding: 0.01, Hugging: 0.004, Unmined: 0.005, Patience: 6,
		Cramped: 1.2, RoomScale: 50,
		WantSilence: 0.7, WantSilenceWhenSeen: 1, WantSonar: 0.9, WantStarted: 0.3, MineGlut: 0.02,
		SonarLeastBits: 0.6, MineLeastCells: 3.5,
	}
}
