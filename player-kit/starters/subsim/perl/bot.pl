# A starter bot for SubSim. Put your strategy in choose. Print to STDERR to debug.
#
# A square is a hash of x and y, which count from 1 in the north-west corner.
use strict;
use warnings;
use feature 'say';

use constant MIN_SUB_SIZE => 50;    # the least that sonar reports for a submarine; a mine has size 10
# How far the bot charges its torpedo and its sonar. `referee tune` can set it.
use constant WANTED_RANGE => $ENV{WANTED_RANGE} // 5;
my @DIRECTIONS = qw(N E S W);
my %STEPS      = (N => [0, -1], E => [1, 0], S => [0, 1], W => [-1, 0]);

my ($width, $height);
my $fleet_size = 1;
my %obstacles;    # by "x|y"
my @subs;         # by id; see read_sub_info
my @contacts;     # the squares on which the last turn's pings found a submarine

# YOUR STRATEGY: return the letter and the values of one submarine's command.
# This one wanders, pings, and fires at what it hears.
sub choose {
    my ($sub) = @_;
    my $info          = $sub->{info};
    my $torpedo_range = $info->{torpedo_range} // 0;
    for my $contact (@contacts) {
        my $would_hit_own = grep { in_blast($_->{at}, $contact) } @subs;
        if (steps_between($sub->{at}, $contact) <= $torpedo_range && !$would_hit_own) {
            return ('F', $contact->{x}, $contact->{y});
        }
    }

    my @directions  = grep { is_open(step($sub->{at}, $_)) } @DIRECTIONS;
    my $sonar_ready = ($info->{sonar_range} // 0) >= WANTED_RANGE || $info->{max_sonar};
    return ('P') if $sonar_ready || !@directions;

    # Charging what is full damages the reactor.
    my $torpedo_ready = $torpedo_range >= WANTED_RANGE || $info->{max_torpedo};
    return ('M', $directions[rand @directions], $torpedo_ready ? 'Sonar' : 'Torpedo');
}

sub step {
    my ($from, $direction) = @_;
    my ($dx,   $dy)        = @{ $STEPS{$direction} };
    return { x => $from->{x} + $dx, y => $from->{y} + $dy };
}

sub steps_between {
    my ($from, $to) = @_;
    return abs($from->{x} - $to->{x}) + abs($from->{y} - $to->{y});
}

sub in_blast {
    my ($at, $explosion) = @_;
    return abs($at->{x} - $explosion->{x}) <= 1 && abs($at->{y} - $explosion->{y}) <= 1;
}

sub is_open {
    my ($at) = @_;
    my $on_map = $at->{x} >= 1 && $at->{x} <= $width && $at->{y} >= 1 && $at->{y} <= $height;
    return $on_map && !$obstacles{"$at->{x}|$at->{y}"};
}

# Read a line. The bot ends when its input does.
sub read_fields {
    my $line = <STDIN> // exit;
    chomp $line;
    return split /\|/, $line;
}

# Read the greeting and the settings.
sub read_greeting {
    (undef, undef, my $title, $width, $height, my $setting_count) = read_fields();
    # The title varies with the game's seed, so seeding with it lets a game be played again.
    my $seed = 0;
    $seed = (31 * $seed + ord) % 2**31 for split //, $title;
    srand $seed;

    for (1 .. $setting_count) {
        my (undef, $name, @values) = read_fields();
        if ($name eq 'Obstacle') {
            $obstacles{ join '|', @values } = 1;
        } elsif ($name eq 'SubsPerPlayer') {
            $fleet_size = $values[0];
        }
    }
    return;
}

# Send a name, and a starting square for each submarine.
sub join_game {
    my @starts;
    while (@starts < $fleet_size) {
        my $start = { x => 1 + int(rand $width), y => 1 + int(rand $height) };
        push @starts, "$start->{x}|$start->{y}" if is_open($start);
    }
    say join '|', 'J', 'Starter', @starts;
    return;
}

sub read_sub_info {
    my (undef, $id, $x, $y, $active, @pairs) = @_;
    # The info has shields, sonar_range, torpedo_range, max_sonar and so on. A 0 is mostly left out.
    my %info = map { split /=/ } @pairs;
    $subs[$id] = { at => { x => $x, y => $y }, active => $active, info => \%info };
    return;
}

# Take in something that a ping found.
sub read_object {
    my (undef, $x, $y, $size) = @_;
    my $at = { x => $x, y => $y };
    push @contacts, $at if $size >= MIN_SUB_SIZE && is_open($at);
    return;
}

sub play_turn {
    my ($turn) = @_;
    for my $id (grep { $subs[$_]{active} } 0 .. $#subs) {
        my ($letter, @values) = choose($subs[$id]);
        say join '|', $letter, $turn, $id, @values;
    }
    @contacts = ();
    return;
}

$| = 1;    # send each line at once
read_greeting();
join_game();
while (1) {
    my ($kind, @values) = read_fields();
    if ($kind eq 'I') {
        read_sub_info(@values);
    } elsif ($kind eq 'O') {
        read_object(@values);
    } elsif ($kind eq 'B') {    # a turn begins
        play_turn(@values);
    } elsif ($kind eq 'F') {    # the game is finished
        last;
    } elsif (length($kind) > 1) {    # an error is plain text
        say STDERR 'error: ', join '|', $kind, @values;
    }
    # D, S, R, T, M and H tell of explosions, noise, your hits and your score. Your strategy can use them.
}
