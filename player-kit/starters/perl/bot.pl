# A starter bot for Ocean of Code. It sails legally in every league, and never attacks.
# Put your strategy in observe and attack. Print to STDERR to debug.
#
# A cell is the number y * SIZE + x. A set of cells is a hash that has 1 at each member.
use strict;
use warnings;
use feature 'say';

use constant {
    SIZE        => 15,
    CELL_COUNT  => 15 * 15,
    ROOM_WEIGHT => 10,    # one cell of room counts for more than all of a cell's free neighbours
};
# How much the bot likes walls; below 0 it likes open water. `referee tune` can set it.
use constant WALL_WEIGHT => $ENV{WALL_WEIGHT} // 1;
my @DIRECTIONS = qw(N E S W);
my %STEPS      = (N => [0, -1], E => [1, 0], S => [0, 1], W => [-1, 0]);
my @DEVICES    = qw(TORPEDO SONAR SILENCE MINE);

my $seat;
my %water;
my %trail;         # the cells visited since the last surfacing
my %neighbours;    # by cell, the water next to it

# The next cell in a direction, or -1 beyond the edge.
sub step {
    my ($cell, $direction) = @_;
    my ($dx, $dy) = @{ $STEPS{$direction} };
    my $x      = $cell % SIZE + $dx;
    my $y      = int($cell / SIZE) + $dy;
    my $on_map = $x >= 0 && $x < SIZE && $y >= 0 && $y < SIZE;
    return $on_map ? $y * SIZE + $x : -1;
}

# The cells within the given number of steps from start, over water that is not in the trail.
sub reach {
    my ($start, $steps) = @_;
    my %reached  = ($start => 1);
    my @frontier = ($start);
    for (my $taken = 0; $taken < $steps && @frontier; $taken++) {
        my @further;
        for my $cell (map { @{ $neighbours{$_} } } @frontier) {
            next if $trail{$cell} || $reached{$cell};
            $reached{$cell} = 1;
            push @further, $cell;
        }
        @frontier = @further;
    }
    return keys %reached;
}

# Start in the largest body of water: some maps have lakes.
sub place {
    my %explored;
    my $best;
    my $most_room = 0;
    for my $cell (0 .. CELL_COUNT - 1) {
        next if !$water{$cell} || $explored{$cell};
        my @lake = reach($cell, CELL_COUNT);
        $explored{$_} = 1 for @lake;
        if (@lake > $most_room) {
            $best      = $cell;
            $most_room = @lake;
        }
    }
    return $best;
}

# YOUR STRATEGY: work out from $turn->{enemy_orders} where the enemy can be.
sub observe {
    my ($turn) = @_;
    return;
}

# YOUR STRATEGY: when $turn->{missing}{TORPEDO} is 0, you can return ("TORPEDO x y").
sub attack {
    my ($turn) = @_;
    return ();
}

# Move where there is most room, along walls, and charge the first device that needs it.
sub sail {
    my ($turn) = @_;
    my $best;
    my $best_score = 0;
    for my $direction (@DIRECTIONS) {
        my $cell = step($turn->{at}, $direction);
        next if !$water{$cell} || $trail{$cell};
        my @room        = reach($cell, CELL_COUNT);
        my @free_nearby = reach($cell, 1);
        my $score       = ROOM_WEIGHT * @room - WALL_WEIGHT * @free_nearby;
        if (!defined $best || $score > $best_score) {
            $best       = $direction;
            $best_score = $score;
        }
    }
    if (!defined $best) {
        %trail = ();
        return 'SURFACE';
    }
    my @uncharged = grep { $turn->{missing}{$_} > 0 } @DEVICES;
    my $device    = $uncharged[0] // 'TORPEDO';
    return "MOVE $best $device";
}

sub play {
    my ($turn) = @_;
    $trail{ $turn->{at} } = 1;
    observe($turn);
    return (attack($turn), sail($turn));
}

# The bot ends when its input does.
sub read_line {
    my $line = <STDIN> // exit;
    chomp $line;
    return $line;
}

# Read the seat and the map.
sub read_map {
    (my $width, my $height, $seat) = split ' ', read_line();
    for my $y (0 .. $height - 1) {
        my @row = split //, read_line();
        $water{ $y * SIZE + $_ } = 1 for grep { $row[$_] eq '.' } 0 .. $width - 1;
    }
    for my $cell (keys %water) {
        $neighbours{$cell} = [grep { $water{$_} } map { step($cell, $_) } @DIRECTIONS];
    }
    return;
}

sub read_turn {
    my ($x, $y, $life, $enemy_life, @charges) = split ' ', read_line();
    my $sonar      = read_line();
    my $enemy_line = read_line();
    my %missing;
    @missing{@DEVICES} = @charges;
    my @enemy_orders = $enemy_line eq 'NA' ? () : map { [split ' '] } split /\|/, $enemy_line;
    return {
        at           => $y * SIZE + $x,
        life         => $life,
        enemy_life   => $enemy_life,
        missing      => \%missing,         # the charges that each device lacks: 0 is ready, -1 is not in this league
        sonar        => $sonar,            # Y or N after a sonar, else NA
        enemy_orders => \@enemy_orders,    # the words of each order, such as [["MOVE", "N"], ["TORPEDO", 3, 5]]
    };
}

$| = 1;    # send each line at once
read_map();
my $start = place();
say $start % SIZE, ' ', int($start / SIZE);
while (1) {
    say join '|', play(read_turn());
}
