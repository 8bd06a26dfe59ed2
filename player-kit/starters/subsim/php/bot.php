<?php
// A starter bot for SubSim. Put your strategy in choose. Use error_log to debug.
//
// The types of properties are in comments, so that this runs on PHP 7.3.

declare(strict_types=1);

const STEPS = ['N' => [0, -1], 'E' => [1, 0], 'S' => [0, 1], 'W' => [-1, 0]];
// The least that sonar reports for a submarine. A mine has size 10.
const MIN_SUB_SIZE = 50;
// How far the bot charges its torpedo and its sonar. `referee tune` can set it.
define('WANTED_RANGE', (float) (getenv()['WANTED_RANGE'] ?? 5));

/** A square counts from 1 in the north-west corner. */
class Square
{
    /** @var int */
    public $x;
    /** @var int */
    public $y;

    public function __construct(int $x, int $y)
    {
        $this->x = $x;
        $this->y = $y;
    }

    public function step(string $direction): Square
    {
        [$dx, $dy] = STEPS[$direction];
        return new Square($this->x + $dx, $this->y + $dy);
    }

    public function stepsTo(Square $other): int
    {
        return abs($this->x - $other->x) + abs($this->y - $other->y);
    }

    public function inBlastOf(Square $explosion): bool
    {
        return abs($this->x - $explosion->x) <= 1 && abs($this->y - $explosion->y) <= 1;
    }
}

class Sub
{
    /** @var Square */
    public $at;
    /** @var bool */
    public $active;
    /** @var array<string, int> shields, sonar_range, torpedo_range, max_sonar, ...; a 0 is mostly left out. */
    public $info = [];
}

class Bot
{
    /** @var int */
    private $width;
    /** @var int */
    private $height;
    /** @var int */
    private $fleetSize = 1;
    /** @var array<string, true> By "x|y". */
    private $obstacles = [];
    /** @var Sub[] By id. */
    private $subs = [];
    /** @var Square[] What the last turn's pings found. */
    private $contacts = [];

    /**
     * YOUR STRATEGY: return the letter and the values of one submarine's command.
     * This one wanders, pings, and fires at what it hears.
     * @return array<string|int>
     */
    private function choose(Sub $sub): array
    {
        $torpedoRange = $sub->info['torpedo_range'] ?? 0;
        foreach ($this->contacts as $contact) {
            if ($sub->at->stepsTo($contact) <= $torpedoRange && !$this->wouldHitOwn($contact)) {
                return ['F', $contact->x, $contact->y];
            }
        }

        $directions = [];
        foreach (array_keys(STEPS) as $direction) {
            if ($this->isOpen($sub->at->step($direction))) {
                $directions[] = $direction;
            }
        }
        $sonarReady = ($sub->info['sonar_range'] ?? 0) >= WANTED_RANGE || isset($sub->info['max_sonar']);
        if ($sonarReady || !$directions) {
            return ['P'];
        }
        // Charging what is full damages the reactor.
        $torpedoReady = $torpedoRange >= WANTED_RANGE || isset($sub->info['max_torpedo']);
        return ['M', $directions[array_rand($directions)], $torpedoReady ? 'Sonar' : 'Torpedo'];
    }

    private function wouldHitOwn(Square $explosion): bool
    {
        foreach ($this->subs as $own) {
            if ($own->at->inBlastOf($explosion)) {
                return true;
            }
        }
        return false;
    }

    private function isOpen(Square $at): bool
    {
        $onMap = $at->x >= 1 && $at->x <= $this->width && $at->y >= 1 && $at->y <= $this->height;
        return $onMap && !isset($this->obstacles["$at->x|$at->y"]);
    }

    /** Read the greeting and the settings. */
    private function readGreeting(): void
    {
        [, , $title, $width, $height, $settingCount] = readFields();
        $this->width = (int) $width;
        $this->height = (int) $height;
        // The title varies with the game's seed, so seeding with it lets a game be played again.
        mt_srand(crc32($title));
        for ($i = 0; $i < (int) $settingCount; $i++) {
            $setting = readFields();
            if ($setting[1] === 'Obstacle') {
                $this->obstacles["$setting[2]|$setting[3]"] = true;
            } elseif ($setting[1] === 'SubsPerPlayer') {
                $this->fleetSize = (int) $setting[2];
            }
        }
    }

    /** Send a name, and a starting square for each submarine. */
    private function join(): void
    {
        $starts = [];
        while (count($starts) < $this->fleetSize) {
            $start = new Square(mt_rand(1, $this->width), mt_rand(1, $this->height));
            if ($this->isOpen($start)) {
                $starts[] = "$start->x|$start->y";
            }
        }
        echo 'J|Starter|' . implode('|', $starts) . "\n";
    }

    /** @param string[] $fields */
    private function readSubInfo(array $fields): void
    {
        [, , $id, $x, $y, $active] = $fields;
        $sub = new Sub();
        $sub->at = new Square((int) $x, (int) $y);
        $sub->active = $active === '1';
        foreach (array_slice($fields, 6) as $pair) {
            [$key, $value] = explode('=', $pair);
            $sub->info[$key] = (int) $value;
        }
        $this->subs[(int) $id] = $sub;
    }

    /**
     * Take in something that a ping found.
     * @param string[] $fields
     */
    private function readObject(array $fields): void
    {
        [, , $x, $y, $size] = array_map('intval', $fields);
        $at = new Square($x, $y);
        if ($size >= MIN_SUB_SIZE && $this->isOpen($at)) {
            $this->contacts[] = $at;
        }
    }

    private function playTurn(string $turn): void
    {
        foreach ($this->subs as $id => $sub) {
            if ($sub->active) {
                $values = $this->choose($sub);
                $letter = array_shift($values);
                echo implode('|', array_merge([$letter, $turn, $id], $values)) . "\n";
            }
        }
        $this->contacts = [];
    }

    public function play(): void
    {
        $this->readGreeting();
        $this->join();
        while (true) {
            $fields = readFields();
            $kind = $fields[0];
            if ($kind === 'I') {
                $this->readSubInfo($fields);
            } elseif ($kind === 'O') {
                $this->readObject($fields);
            } elseif ($kind === 'B') { // a turn begins
                $this->playTurn($fields[1]);
            } elseif ($kind === 'F') { // the game is finished
                return;
            } elseif (strlen($kind) > 1) { // an error is plain text
                error_log('error: ' . implode('|', $fields));
            }
            // D, S, R, T, M and H tell of explosions, noise, your hits and your score. Your strategy can use them.
        }
    }
}

/**
 * Read a line. The bot ends when its input does.
 * @return string[]
 */
function readFields(): array
{
    $line = fgets(STDIN);
    if ($line === false) {
        exit;
    }
    return explode('|', rtrim($line));
}

(new Bot())->play();
