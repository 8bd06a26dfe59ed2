<?php
// A starter bot for Sonar. Put your strategy in choose. Use error_log to debug.
//
// A cell is its name, such as "f15". The types of properties are in comments, so that this runs on PHP 7.3.

declare(strict_types=1);

const STEPS = ['E' => [0, 1], 'NE' => [1, 0], 'NW' => [1, -1], 'W' => [0, -1], 'SW' => [-1, 0], 'SE' => [-1, 1]];
// With fewer cells to aim at, the bot fires at random. `referee tune` can set it.
define('MIN_TARGETS', (float) (getenv()['MIN_TARGETS'] ?? 1));

class Sub
{
    /** @var string */
    public $heading;
    /** @var string[] The bow first. */
    public $cells = [];
    /** @var bool[] */
    public $damaged = [];
}

class Shot
{
    /** @var string */
    public $at;
    /** @var string HIT, SUNK, or the distance to the nearest submarine. */
    public $result;
}

/** What everyone saw of one turn. */
class Report
{
    /** @var int */
    public $turn;
    /** @var int */
    public $seat;
    /** @var Shot[] */
    public $shots;
    /** @var string[] The enemies' damaged segments after that turn. */
    public $damaged;
}

/** One turn's input. */
class Turn
{
    /** @var int */
    public $number;
    /** @var int The most that you may fire. */
    public $shots;
    /** @var Sub[] Your own, before this turn's step. */
    public $subs = [];
    /** @var Report[] One for each turn from your last on. */
    public $reports = [];
}

class Bot
{
    /** @var int The number of rows. Each has twice as many cells. */
    public $size;
    /** @var int */
    public $players;
    /** @var int */
    public $seat;
    /** @var bool */
    public $hideHits;

    /**
     * YOUR STRATEGY: return the cells to fire at, or none to fire at random.
     * Everything moves one step before the shots fall. This fires around damage, and ignores the distances.
     * @return string[]
     */
    public function choose(Turn $turn): array
    {
        if (!$turn->reports) {
            return [];
        }
        $candidates = [];
        foreach (end($turn->reports)->damaged as $damaged) {
            // The segment behind a damaged one will be on the same cell, and the one ahead of it two steps away.
            $candidates[] = $damaged;
            foreach (array_keys(STEPS) as $heading) {
                $candidates[] = $this->step($this->step($damaged, $heading), $heading);
            }
        }
        $own = [];
        foreach ($turn->subs as $sub) {
            foreach ($sub->cells as $cell) {
                $own[] = $this->step($cell, $sub->heading);
            }
        }
        $safe = array_values(array_diff($candidates, $own));
        if (count($safe) < MIN_TARGETS) {
            return [];
        }
        // There may be more cells than shots, so each turn starts at another one.
        $targets = [];
        for ($i = 0; $i < min($turn->shots, count($safe)); $i++) {
            $targets[] = $safe[($turn->number + $i) % count($safe)];
        }
        return $targets;
    }

    /** Go one step, across the edges too. */
    private function step(string $cell, string $heading): string
    {
        [$rowStep, $columnStep] = STEPS[$heading];
        $row = ord($cell[0]) - ord('a') + $rowStep;
        $column = (int) substr($cell, 1) + $columnStep;
        // The columns slant, so crossing the top or the bottom edge shifts the column by half the size.
        $crossings = $row < 0 ? -1 : intdiv($row, $this->size);
        $row -= $crossings * $this->size;
        $column += $crossings * intdiv($this->size, 2);
        $firstColumn = 1 + intdiv($this->size - 1 - $row, 2);
        $width = 2 * $this->size;
        return chr(ord('a') + $row) . ($firstColumn + ($column - $firstColumn + $width) % $width);
    }
}

/**
 * Read a line's words. The bot ends when its input does.
 * @return string[]
 */
function readWords(): array
{
    $line = fgets(STDIN);
    if ($line === false) {
        exit;
    }
    return explode(' ', rtrim($line));
}

function parseShot(string $text): Shot
{
    $shot = new Shot();
    [$shot->at, $shot->result] = explode('=', $text);
    return $shot;
}

function readSub(): Sub
{
    $sub = new Sub();
    [$sub->heading, $cells] = readWords();
    foreach (explode(',', $cells) as $name) {
        $sub->cells[] = rtrim($name, '*');
        $sub->damaged[] = $name[-1] === '*';
    }
    return $sub;
}

function readReport(): Report
{
    [$turn, $seat, $shots, $damaged] = readWords(); // then comes AIMED or RANDOM
    $report = new Report();
    $report->turn = (int) $turn;
    $report->seat = (int) $seat;
    $report->shots = $shots === 'OUT' ? [] : array_map('parseShot', explode(',', $shots));
    $report->damaged = $damaged === 'NA' ? [] : explode(',', $damaged);
    return $report;
}

function readTurn(): Turn
{
    $turn = new Turn();
    [$turn->number, $turn->shots, $subCount, $reportCount] = array_map('intval', readWords());
    for ($i = 0; $i < $subCount; $i++) {
        $turn->subs[] = readSub();
    }
    for ($i = 0; $i < $reportCount; $i++) {
        $turn->reports[] = readReport();
    }
    return $turn;
}

$bot = new Bot();
[$bot->size, $bot->players, $bot->seat, $hideHits] = array_map('intval', readWords());
$bot->hideHits = $hideHits === 1;
while (true) {
    $targets = $bot->choose(readTurn());
    echo $targets ? implode(',', $targets) : 'random', "\n";
}
