<?php
// A starter bot for Ocean of Code. It sails legally in every league, and never attacks.
// Put your strategy in observe and attack. Use error_log to debug.
//
// A cell is the number y * SIZE + x. A set of cells is an array that has true at each member.

declare(strict_types=1);

const SIZE = 15;
const OFF_MAP = -1;
const STEPS = ['N' => [0, -1], 'E' => [1, 0], 'S' => [0, 1], 'W' => [-1, 0]];
const DEVICES = ['TORPEDO', 'SONAR', 'SILENCE', 'MINE'];
// One cell of room counts for more than all of a cell's free neighbours.
const ROOM_WEIGHT = 10;
// How much the bot likes walls; below 0 it likes open water. `referee tune` can set it.
define('WALL_WEIGHT', (float) (getenv()['WALL_WEIGHT'] ?? 1));

/** One turn's input. CodinGame's PHP 7.3 has no typed properties. */
class Turn
{
    /** @var int */
    public $at;
    /** @var int */
    public $life;
    /** @var int */
    public $enemyLife;
    /** @var array<string, int> The charges that each device lacks: 0 is ready, -1 is not in this league. */
    public $missing;
    /** @var string Y or N after a sonar, else NA. */
    public $sonar;
    /** @var string[][] The words of each order, such as [['MOVE', 'N'], ['TORPEDO', '3', '5']]. */
    public $enemyOrders = [];
}

function step(int $cell, string $direction): int
{
    [$dx, $dy] = STEPS[$direction];
    $x = $cell % SIZE + $dx;
    $y = intdiv($cell, SIZE) + $dy;
    $onMap = $x >= 0 && $x < SIZE && $y >= 0 && $y < SIZE;
    return $onMap ? $y * SIZE + $x : OFF_MAP;
}

/**
 * The cells within the given number of steps from start, over free cells.
 * @param array<int, true> $free
 * @return array<int, true>
 */
function reach(int $start, array $free, int $steps = SIZE * SIZE): array
{
    $reached = [$start => true];
    $frontier = [$start];
    for ($taken = 0; $taken < $steps && $frontier; $taken++) {
        $further = [];
        foreach ($frontier as $cell) {
            foreach (array_keys(STEPS) as $direction) {
                $next = step($cell, $direction);
                if (isset($free[$next]) && !isset($reached[$next])) {
                    $reached[$next] = true;
                    $further[] = $next;
                }
            }
        }
        $frontier = $further;
    }
    return $reached;
}

/** The first device that lacks a charge, or else the torpedo. */
function deviceToCharge(Turn $turn): string
{
    foreach (DEVICES as $device) {
        if ($turn->missing[$device] > 0) {
            return $device;
        }
    }
    return 'TORPEDO';
}

class Bot
{
    /** @var int */
    public $seat;
    /** @var array<int, true> */
    public $water = [];
    /** @var array<int, true> The cells visited since the last surfacing. */
    private $trail = [];

    /** Start in the largest body of water: some maps have lakes. */
    public function place(): int
    {
        $unexplored = $this->water;
        $largest = [];
        while ($unexplored) {
            $lake = reach(array_key_first($unexplored), $unexplored);
            if (count($lake) > count($largest)) {
                $largest = $lake;
            }
            $unexplored = array_diff_key($unexplored, $lake);
        }
        return array_key_first($largest);
    }

    /** @return string[] */
    public function play(Turn $turn): array
    {
        $this->trail[$turn->at] = true;
        $this->observe($turn);
        $orders = $this->attack($turn);
        $orders[] = $this->sail($turn);
        return $orders;
    }

    /** YOUR STRATEGY: work out from $turn->enemyOrders where the enemy can be. */
    private function observe(Turn $turn): void
    {
    }

    /**
     * YOUR STRATEGY: when $turn->missing['TORPEDO'] is 0, you can return ['TORPEDO x y'].
     * @return string[]
     */
    private function attack(Turn $turn): array
    {
        return [];
    }

    /** Move where there is most room, along walls, and charge the first device that needs it. */
    private function sail(Turn $turn): string
    {
        $free = array_diff_key($this->water, $this->trail);
        $best = null;
        $bestScore = 0;
        foreach (array_keys(STEPS) as $direction) {
            $cell = step($turn->at, $direction);
            if (!isset($free[$cell])) {
                continue;
            }
            $room = count(reach($cell, $free));
            $freeNearby = count(reach($cell, $free, 1));
            $score = ROOM_WEIGHT * $room - WALL_WEIGHT * $freeNearby;
            if ($best === null || $score > $bestScore) {
                $best = $direction;
                $bestScore = $score;
            }
        }
        if ($best === null) {
            $this->trail = [];
            return 'SURFACE';
        }
        return "MOVE $best " . deviceToCharge($turn);
    }
}

/** The bot ends when its input does. */
function nextLine(): string
{
    $line = fgets(STDIN);
    if ($line === false) {
        exit;
    }
    return rtrim($line);
}

/** @return int[] */
function readNumbers(): array
{
    return array_map('intval', explode(' ', nextLine()));
}

/** Read the seat and the map. */
function readBot(): Bot
{
    $bot = new Bot();
    [$width, $height, $bot->seat] = readNumbers();
    for ($y = 0; $y < $height; $y++) {
        $row = nextLine();
        for ($x = 0; $x < $width; $x++) {
            if ($row[$x] === '.') {
                $bot->water[$y * SIZE + $x] = true;
            }
        }
    }
    return $bot;
}

function readTurn(): Turn
{
    $turn = new Turn();
    $numbers = readNumbers();
    [$x, $y, $turn->life, $turn->enemyLife] = $numbers;
    $turn->at = $y * SIZE + $x;
    $turn->missing = array_combine(DEVICES, array_slice($numbers, -count(DEVICES)));
    $turn->sonar = nextLine();
    $enemyLine = nextLine();
    if ($enemyLine !== 'NA') {
        foreach (explode('|', $enemyLine) as $order) {
            $turn->enemyOrders[] = explode(' ', $order);
        }
    }
    return $turn;
}

$bot = readBot();
$start = $bot->place();
echo $start % SIZE, ' ', intdiv($start, SIZE), "\n";
while (true) {
    $orders = $bot->play(readTurn());
    echo implode('|', $orders), "\n";
}
